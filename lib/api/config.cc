#include "seacoral/config.h"

#include "lib/api/config_impl.h"
#include "lib/config/spelling.h"
#include "lib/config/starter_file.h"

namespace seacoral {

Config::Config() : impl_(std::make_unique<Impl>()) {}
Config::Config(const Config& other) : impl_(std::make_unique<Impl>(*other.impl_)) {}
Config::~Config() = default;

Config& Config::operator=(const Config& other) {
  if (this != &other) *impl_ = *other.impl_;
  return *this;
}

absl::Status Config::Load(const std::filesystem::path& file) { return impl_->Load(file); }

absl::Status Config::Set(const std::string& key, const std::string& value) {
  return impl_->Set(key, value);
}

absl::Status Config::SetList(const std::string& key, const std::vector<std::string>& items) {
  return impl_->SetList(key, items);
}

std::string Config::Get(const std::string& key) const { return impl_->Get(key); }

std::vector<std::string> Config::GetList(const std::string& key) const {
  return impl_->GetList(key);
}

std::vector<Tool> Config::Tools() const {
  std::vector<Tool> tools = impl_->Tools();
  for (Tool& tool : tools) {
    if (!tool.unavailable.empty() || tool.needed_key.empty() || !Get(tool.needed_key).empty())
      continue;
    tool.state = Tool::State::kOff;
    tool.unavailable = "it is off until " + tool.needed_key + " is set";
  }
  return tools;
}

std::vector<Option> Config::Options() const { return impl_->Options(); }

absl::StatusOr<Option> Config::FindFlag(const std::string& flag,
                                        const std::vector<std::string>& host_flags) const {
  return seacoral::FindFlag(flag, host_flags, Options());
}

std::string Config::ToToml(const std::filesystem::path& folder) const {
  return StarterFile(*impl_, folder);
}

}  // namespace seacoral
