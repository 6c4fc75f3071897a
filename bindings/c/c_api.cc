#include "seacoral/c_api.h"

#include <algorithm>
#include <cstring>
#include <exception>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "seacoral/campaign.h"

// NOLINTBEGIN(readability-identifier-naming): the names are the C header's.
struct seacoral_error {
  int code;
  std::string message;
};
struct seacoral_bytes {
  std::string value;
};
struct seacoral_config {
  seacoral::Config value;
};
struct seacoral_campaign {
  std::unique_ptr<seacoral::Campaign> value;
};
struct seacoral_report {
  seacoral::Report value;
};
// NOLINTEND(readability-identifier-naming)

namespace {

struct Needed {
  template <typename T>
  Needed(T* pointer) : is_null(pointer == nullptr) {}  // NOLINT(google-explicit-constructor)

  bool is_null;
};

// Runs `work` unless one of `needed` is null. No exception may cross the C boundary.
template <typename Work>
seacoral_error* Call(const char* name, std::initializer_list<Needed> needed, const Work& work) {
  absl::Status status;
  try {
    status = std::ranges::any_of(needed, &Needed::is_null)
                 ? absl::InvalidArgumentError(std::string(name) + " was given NULL")
                 : work();
  } catch (const std::exception& exception) {
    status = absl::InternalError(std::string(name) + ": " + exception.what());
  }
  if (status.ok()) return nullptr;
  return new seacoral_error{status.raw_code(), std::string(status.message())};
}

template <typename Value, typename Handle>
absl::Status Give(absl::StatusOr<Value> made, Handle** handle) {
  if (!made.ok()) return made.status();
  *handle = new Handle{*std::move(made)};
  return absl::OkStatus();
}

bool AreTexts(const char* const* items, size_t count) {
  return count == 0 || (items != nullptr && std::count(items, items + count, nullptr) == 0);
}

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
      const seacoral_progress progress = {
          now.entrypoint.c_str(), now.labels, now.covered, now.uncoverable, now.tests,
          now.findings,           now.seconds};
      own.on_progress(own.data, &progress);
    };
  }
  if (own.on_finding != nullptr) {
    observer.on_finding = [own](const seacoral::Finding& found) {
      constexpr const char* kGrades[] = {"DEFECT", "PRECONDITION", "RESOURCE"};
      const seacoral_finding finding = {found.kind.c_str(), kGrades[static_cast<int>(found.grade)],
                                        found.file.c_str(), found.line, found.explanation.c_str()};
      own.on_finding(own.data, &finding);
    };
  }
  return observer;
}

}  // namespace

const char* seacoral_version() {
  static const std::string version = seacoral::Version();
  return version.c_str();
}

const char* seacoral_error_message(const seacoral_error* error) {
  return error != nullptr ? error->message.c_str() : "";
}
int seacoral_error_code(const seacoral_error* error) { return error != nullptr ? error->code : 0; }
void seacoral_error_free(seacoral_error* error) { delete error; }

const char* seacoral_bytes_data(const seacoral_bytes* bytes, size_t* size) {
  if (size != nullptr) *size = bytes != nullptr ? bytes->value.size() : 0;
  return bytes != nullptr ? bytes->value.c_str() : "";
}
void seacoral_bytes_free(seacoral_bytes* bytes) { delete bytes; }

seacoral_error* seacoral_config_new(seacoral_config** config) {
  return Call(__func__, {config},
              [&] { return Give<seacoral::Config>(seacoral::Config(), config); });
}

void seacoral_config_free(seacoral_config* config) { delete config; }

seacoral_error* seacoral_config_load(seacoral_config* config, const char* file) {
  return Call(__func__, {config, file}, [&] { return config->value.Load(file); });
}

seacoral_error* seacoral_config_set(seacoral_config* config, const char* key, const char* value) {
  return Call(__func__, {config, key, value}, [&] { return config->value.Set(key, value); });
}

seacoral_error* seacoral_config_set_list(seacoral_config* config, const char* key,
                                         const char* const* items, size_t count) {
  return Call(__func__, {config, AreTexts(items, count) ? key : nullptr},
              [&] { return config->value.SetList(key, {items, items + count}); });
}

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

void seacoral_campaign_cancel(seacoral_campaign* campaign) {
  if (campaign != nullptr) campaign->value->Cancel();
}

seacoral_error* seacoral_pack_results(const char* output, seacoral_bytes** results) {
  return Call(__func__, {output, results},
              [&] { return Give(seacoral::PackResults(output), results); });
}

seacoral_error* seacoral_report_load(const char* file, seacoral_report** report) {
  return Call(__func__, {file, report}, [&] { return Give(seacoral::LoadReport(file), report); });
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
