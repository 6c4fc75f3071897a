// The configuration, and the analyzers that it finds.
#include <array>

#include "handles.h"
#include "seacoral/conformance.h"
#include "views.h"

using seacoral::c_api::AreTexts;
using seacoral::c_api::Call;
using seacoral::c_api::Give;
using seacoral::c_api::Views;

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

seacoral_error* seacoral_config_get(const seacoral_config* config, const char* key,
                                    seacoral_bytes** value) {
  return Call(__func__, {config, key, value},
              [&] { return Give<std::string>(config->value.Get(key), value); });
}

seacoral_error* seacoral_config_to_toml(const seacoral_config* config, const char* folder,
                                        seacoral_bytes** text) {
  return Call(__func__, {config, folder, text},
              [&] { return Give<std::string>(config->value.ToToml(folder), text); });
}

seacoral_error* seacoral_config_page(const seacoral_config* config, seacoral_bytes** page) {
  return Call(__func__, {config, page}, [&] {
    return Give<std::string>(seacoral::ConfigurationPage(config->value.Options()), page);
  });
}

seacoral_error* seacoral_find_config_file(const char* folder, seacoral_bytes** file) {
  return Call(__func__, {folder, file},
              [&] { return Give<std::string>(seacoral::FindConfigFile(folder).string(), file); });
}

seacoral_error* seacoral_config_options(const seacoral_config* config,
                                        void (*visit)(void*, const seacoral_option*), void* data) {
  return Call(__func__, {config, visit}, [&] {
    for (const seacoral::Option& one : config->value.Options()) {
      Views views;
      const seacoral_option option = {one.key.c_str(),           one.TypeName(),
                                      one.default_value.c_str(), one.help.c_str(),
                                      views.Of(one.flags),       one.inert};
      visit(data, &option);
    }
    return absl::OkStatus();
  });
}

seacoral_error* seacoral_config_tools(const seacoral_config* config,
                                      void (*visit)(void*, const seacoral_tool*), void* data) {
  return Call(__func__, {config, visit}, [&] {
    constexpr std::array kStates = {"READY", "NOT_INSTALLED", "NOT_LOADED", "OFF"};
    for (const seacoral::Tool& one : config->value.Tools()) {
      const seacoral_tool tool = {one.name.c_str(),
                                  one.version.c_str(),
                                  one.summary.c_str(),
                                  one.path.c_str(),
                                  kStates.at(static_cast<size_t>(one.state)),
                                  one.unavailable.c_str(),
                                  one.program.c_str(),
                                  one.makes_tests,
                                  one.proves,
                                  one.takes_seeds,
                                  one.runs_only_if_named};
      visit(data, &tool);
    }
    return absl::OkStatus();
  });
}

seacoral_error* seacoral_check_conformance(const seacoral_config* config, const char* const* names,
                                           size_t count,
                                           void (*visit)(void*, const seacoral_rule_result*),
                                           bool (*should_stop)(void*), void* data) {
  const auto on_result = [&](const seacoral::RuleResult& one) {
    const seacoral_rule_result result = {one.analyzer.c_str(), one.rule.c_str(),
                                         one.failure.c_str()};
    visit(data, &result);
  };
  return Call(__func__, {AreTexts(names, count) ? config : nullptr, visit}, [&] {
    return seacoral::CheckConformance(config->value, {names, names + count}, on_result,
                                      [&] { return should_stop != nullptr && should_stop(data); });
  });
}
