// Reading a report.
#include <array>

#include "handles.h"
#include "seacoral/text.h"
#include "views.h"

using seacoral::c_api::Call;
using seacoral::c_api::Give;
using seacoral::c_api::Views;

seacoral_error* seacoral_report_load(const char* file, seacoral_report** report) {
  return Call(__func__, {file, report}, [&] { return Give(seacoral::LoadReport(file), report); });
}

seacoral_error* seacoral_report_parse(const char* json, seacoral_report** report) {
  return Call(__func__, {json, report}, [&] { return Give(seacoral::ParseReport(json), report); });
}

void seacoral_report_free(seacoral_report* report) { delete report; }

seacoral_error* seacoral_report_json(const seacoral_report* report, seacoral_bytes** json) {
  return Call(__func__, {report, json},
              [&] { return Give(seacoral::ToJson(report->value), json); });
}

void seacoral_report_count(const seacoral_report* report, uint32_t* covered, uint32_t* uncoverable,
                           uint32_t* unknown) {
  seacoral::Total sum;
  for (size_t i = 0; report != nullptr && i < report->value.totals.size(); ++i) {
    const seacoral::Total& total = report->value.totals[i];
    sum.covered += total.covered;
    sum.uncoverable += total.uncoverable;
    sum.unknown += total.unknown;
  }
  if (covered != nullptr) *covered = sum.covered;
  if (uncoverable != nullptr) *uncoverable = sum.uncoverable;
  if (unknown != nullptr) *unknown = sum.unknown;
}

const char* seacoral_report_output(const seacoral_report* report) {
  return report != nullptr ? report->value.output.c_str() : "";
}

seacoral_error* seacoral_report_tests(const seacoral_report* report, int which,
                                      void (*visit)(void*, const seacoral_test*), void* data) {
  const auto show = [&](const auto&... parts) {
    Views views;
    const seacoral_test test = views.Of(parts...);
    visit(data, &test);
  };
  return Call(__func__, {report, visit}, [&] {
    const seacoral::Report& whole = report->value;
    if (which == SEACORAL_SUITE) {
      for (const seacoral::UnitReport& unit : whole.units) {
        for (const seacoral::Test& test : unit.tests) show(unit.entrypoint.c_str(), test);
      }
    } else if (which == SEACORAL_CHANGED) {
      std::ranges::for_each(whole.changed, show);
    } else if (which == SEACORAL_RETIRED || which == SEACORAL_REMOVED) {
      std::ranges::for_each(which == SEACORAL_RETIRED ? whole.retired : whole.removed, show);
    } else {
      return absl::InvalidArgumentError("seacoral_report_tests was given an unknown `which'");
    }
    return absl::OkStatus();
  });
}

seacoral_error* seacoral_report_findings(const seacoral_report* report,
                                         void (*visit)(void*, const seacoral_finding*),
                                         void* data) {
  return Call(__func__, {report, visit}, [&] {
    for (const seacoral::MergedFinding& merged : seacoral::MergeFindings(report->value)) {
      const seacoral_finding finding = Views::Of(*merged.finding);
      visit(data, &finding);
    }
    return absl::OkStatus();
  });
}

seacoral_error* seacoral_report_coverage(const seacoral_report* report,
                                         void (*visit)(void*, const seacoral_coverage*),
                                         void* data) {
  return Call(__func__, {report, visit}, [&] {
    for (const auto& [criterion, one] : seacoral::CoverageOf(report->value)) {
      const seacoral_coverage coverage = {criterion.c_str(), one.covered, one.uncoverable,
                                          one.justified,     one.open,    one.percent()};
      visit(data, &coverage);
    }
    return absl::OkStatus();
  });
}

seacoral_error* seacoral_report_analyzers(const seacoral_report* report,
                                          void (*visit)(void*, const seacoral_analyzer_run*),
                                          void* data) {
  return Call(__func__, {report, visit}, [&] {
    constexpr std::array kEndings = {"FINISHED", "NOT_INSTALLED", "NOT_LOADED",
                                     "FAILED",   "CRASHED",       "KILLED"};
    for (const seacoral::UnitReport& unit : report->value.units) {
      for (const seacoral::AnalyzerRun& one : unit.analyzers) {
        const seacoral_analyzer_run run = {
            unit.entrypoint.c_str(), one.analyzer.c_str(), one.seconds,
            kEndings.at(static_cast<size_t>(one.ending)), one.failure.c_str()};
        visit(data, &run);
      }
    }
    return absl::OkStatus();
  });
}

seacoral_error* seacoral_report_compare(const seacoral_report* baseline,
                                        const seacoral_report* report,
                                        void (*on_finding)(void*, const seacoral_finding*, bool),
                                        void (*on_label)(void*, const seacoral_label*, bool),
                                        void* data) {
  return Call(__func__, {baseline, report, on_finding, on_label}, [&] {
    const seacoral::Comparison between = seacoral::Compare(baseline->value, report->value);
    for (const bool is_new : {true, false}) {
      for (const seacoral::Finding& one : is_new ? between.new_findings : between.gone_findings) {
        const seacoral_finding finding = Views::Of(one);
        on_finding(data, &finding, is_new);
      }
      for (const seacoral::Label& one : is_new ? between.newly_open : between.no_longer_open) {
        const seacoral_label label = Views::Of(one, nullptr);
        on_label(data, &label, is_new);
      }
    }
    return absl::OkStatus();
  });
}

seacoral_error* seacoral_report_summary(const seacoral_report* report, seacoral_bytes** text) {
  return Call(__func__, {report, text},
              [&] { return Give<std::string>(seacoral::Summary(report->value), text); });
}

seacoral_error* seacoral_report_outline_summary(const seacoral_report* report,
                                                seacoral_bytes** text) {
  return Call(__func__, {report, text},
              [&] { return Give<std::string>(seacoral::OutlineSummary(report->value), text); });
}

seacoral_error* seacoral_report_label_list(const seacoral_report* report, const char* project,
                                           seacoral_bytes** text) {
  return Call(__func__, {report, project, text},
              [&] { return Give<std::string>(seacoral::LabelList(report->value, project), text); });
}

seacoral_error* seacoral_report_inferred_tables(const seacoral_report* report,
                                                seacoral_bytes** text) {
  return Call(__func__, {report, text},
              [&] { return Give<std::string>(seacoral::InferredTables(report->value), text); });
}
