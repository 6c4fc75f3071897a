// The campaign, and its observer.
#include <cstring>
#include <span>
#include <vector>

#include "handles.h"
#include "views.h"

using seacoral::c_api::AreTexts;
using seacoral::c_api::Call;
using seacoral::c_api::Give;
using seacoral::c_api::Views;

namespace {

seacoral::Observer Adapted(const seacoral_observer* given) {
  seacoral_observer own = {};
  if (given != nullptr) std::memcpy(&own, given, std::min(given->size, sizeof own));
  seacoral::Observer observer;
  if (own.on_log != nullptr) {
    observer.on_log = [own](seacoral::Level level, const std::string& text) {
      own.on_log(own.data, static_cast<int>(level), text.c_str());
    };
  }
  if (own.on_progress != nullptr) {
    observer.on_progress = [own](const seacoral::Progress& now) {
      Views views;
      const seacoral_progress progress = {
          now.entrypoint.c_str(), now.labels,  now.covered,          now.uncoverable, now.tests,
          now.findings,           now.seconds, views.Of(now.running)};
      own.on_progress(own.data, &progress);
    };
  }
  if (own.on_finding != nullptr) {
    observer.on_finding = [own](const seacoral::Finding& found) {
      const seacoral_finding finding = Views::Of(found);
      own.on_finding(own.data, &finding);
    };
  }
  if (own.on_test != nullptr) {
    observer.on_test = [own](const seacoral::Test& found) {
      Views views;
      const seacoral_test test = views.Of("", found);
      own.on_test(own.data, &test);
    };
  }
  if (own.on_verdict != nullptr) {
    observer.on_verdict = [own](const seacoral::Label& decided, const seacoral::Verdict& verdict) {
      const seacoral_label label = Views::Of(decided, &verdict);
      own.on_verdict(own.data, &label);
    };
  }
  if (own.on_unit != nullptr) {
    observer.on_unit = [own](const seacoral::UnitReport& unit) {
      const seacoral_report report = {{.units = {unit}}};
      own.on_unit(own.data, &report);
    };
  }
  return observer;
}

}  // namespace

seacoral_error* seacoral_campaign_new(const seacoral_config* config,
                                      const seacoral_observer* observer,
                                      seacoral_campaign** campaign) {
  return Call(__func__, {config, campaign}, [&] {
    return Give(seacoral::Campaign::Create(config->value, Adapted(observer)), campaign);
  });
}

void seacoral_campaign_free(seacoral_campaign* campaign) { delete campaign; }

seacoral_error* seacoral_campaign_labels(seacoral_campaign* campaign, seacoral_report** report) {
  return Call(__func__, {campaign, report},
              [&] { return Give<seacoral::Report>(campaign->value->Labels(), report); });
}

seacoral_error* seacoral_campaign_run(seacoral_campaign* campaign, seacoral_report** report) {
  return Call(__func__, {campaign, report}, [&] { return Give(campaign->value->Run(), report); });
}

seacoral_error* seacoral_campaign_replay(seacoral_campaign* campaign, seacoral_report** report) {
  return Call(__func__, {campaign, report},
              [&] { return Give(campaign->value->Replay(), report); });
}

seacoral_error* seacoral_campaign_export(seacoral_campaign* campaign, seacoral_report** report) {
  return Call(__func__, {campaign, report},
              [&] { return Give(campaign->value->Export(), report); });
}

seacoral_error* seacoral_campaign_accept(seacoral_campaign* campaign, const char* const* tests,
                                         size_t count, seacoral_report** report) {
  return Call(__func__, {campaign, AreTexts(tests, count) ? report : nullptr},
              [&] { return Give(campaign->value->Accept({tests, tests + count}), report); });
}

seacoral_error* seacoral_campaign_run_and_accept(seacoral_campaign* campaign,
                                                 const char* const* tests, size_t count,
                                                 seacoral_report** report) {
  return Call(__func__, {campaign, AreTexts(tests, count) ? report : nullptr},
              [&] { return Give(campaign->value->RunAndAccept({tests, tests + count}), report); });
}

seacoral_error* seacoral_campaign_add_tests(seacoral_campaign* campaign,
                                            const seacoral_new_test* tests, size_t count,
                                            seacoral_report** report) {
  return Call(__func__, {campaign, tests != nullptr || count == 0 ? report : nullptr}, [&] {
    std::vector<seacoral::NewTest> all;
    for (const seacoral_new_test& given : std::span(tests, count)) {
      absl::StatusOr<seacoral::NewTest> test = seacoral::c_api::ReadNewTest(given);
      if (!test.ok()) return test.status();
      all.push_back(*std::move(test));
    }
    return Give(campaign->value->AddTests(all), report);
  });
}

seacoral_error* seacoral_campaign_assume_preconditions(seacoral_campaign* campaign,
                                                       seacoral_bytes** entered) {
  return Call(__func__, {campaign, entered},
              [&] { return Give(campaign->value->AssumePreconditions(), entered); });
}

seacoral_error* seacoral_campaign_add_review(seacoral_campaign* campaign, const char* subject,
                                             const char* reason, const char* author) {
  return Call(__func__, {campaign, subject, reason, author},
              [&] { return campaign->value->AddReview(subject, {reason, author}).status(); });
}

seacoral_error* seacoral_campaign_approve_review(seacoral_campaign* campaign, const char* subject,
                                                 const char* approver) {
  return Call(__func__, {campaign, subject, approver},
              [&] { return campaign->value->AddReview(subject, {.approver = approver}).status(); });
}

seacoral_error* seacoral_campaign_import(seacoral_campaign* campaign, const char* results,
                                         size_t size) {
  return Call(__func__, {campaign, results},
              [&] { return campaign->value->Import({results, size}); });
}

seacoral_error* seacoral_campaign_output_folder(seacoral_campaign* campaign,
                                                seacoral_bytes** folder) {
  return Call(__func__, {campaign, folder},
              [&] { return Give<std::string>(campaign->value->output_folder().string(), folder); });
}

seacoral_error* seacoral_campaign_log_file(seacoral_campaign* campaign, seacoral_bytes** file) {
  return Call(__func__, {campaign, file},
              [&] { return Give<std::string>(campaign->value->log_file().string(), file); });
}

void seacoral_campaign_cancel(seacoral_campaign* campaign) {
  if (campaign != nullptr) campaign->value->Cancel();
}

seacoral_error* seacoral_pack_results(const char* output, seacoral_bytes** results) {
  return Call(__func__, {output, results},
              [&] { return Give(seacoral::PackResults(output), results); });
}
