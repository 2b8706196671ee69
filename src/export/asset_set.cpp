#include "export/asset_set.h"

#include "core/error.h"
#include "core/hash.h"

namespace squall {
namespace {

constexpr std::size_t kGuidDigitCount = 32;

std::string compute_guid(const std::string& key) {
  return compute_content_hash("squall export " + key) + compute_content_hash(key + " squall export");
}

std::string format_meta(const std::string& guid, const std::string& importer) {
  return "fileFormatVersion: 2\nguid: " + guid + "\n" + importer;
}

}  // namespace

std::string quote_yaml(std::string_view text) {
  std::string quoted = "'";
  for (const char character : escape_control_characters(text))
    quoted.append(character == '\'' ? 2 : 1, character);
  return quoted + "'";
}

UnityAssetSet::UnityAssetSet(const Path& output_directory)
    : output_directory_(output_directory), project_(UnityProject::open(output_directory / "asset")) {}

std::string UnityAssetSet::add_asset(const std::string& name, std::string contents,
                                     const std::string& importer) {
  const std::optional<std::string> existing_guid = find_existing_guid(name);
  // A second copy of a C# class would not compile, so the script of an earlier export is used.
  if (!existing_guid && name.ends_with(".cs") && is_guid_in_project(compute_guid(name)))
    return compute_guid(name);

  std::string guid = existing_guid ? *existing_guid : generate_guid(name);
  files_[name] = std::move(contents);
  if (!existing_guid || !importer.empty()) files_[name + ".meta"] = format_meta(guid, importer);
  return guid;
}

void UnityAssetSet::add_directory(const std::string& name) {
  if (!find_existing_guid(name))
    files_[name + ".meta"] = format_meta(generate_guid(name), "folderAsset: yes\n");
}

std::string UnityAssetSet::reserve_name(const std::string& directory, std::string_view stem) {
  const std::string base_name = directory + "/" + (stem.empty() ? "unnamed" : to_file_name(stem));
  std::string name = base_name;
  for (int suffix = 2; !reserved_names_.insert(fold_case(name)).second; ++suffix)
    name = fmt::format("{} {}", base_name, suffix);
  return name;
}

// Other assets refer to this GUID, so it is preserved even if the asset is replaced.
std::optional<std::string> UnityAssetSet::find_existing_guid(const std::string& name) const {
  const std::string text = read_previous_output(output_directory_ / (name + ".meta")).value_or("");
  for (const std::string& line : split(decode_text(text), '\n')) {
    const StringList tokens = split_tokens(line);
    if (tokens.size() == 2 && tokens[0] == "guid:" && tokens[1].size() == kGuidDigitCount) return tokens[1];
  }
  return std::nullopt;
}

bool UnityAssetSet::is_guid_in_project(const std::string& guid) const {
  return is_directory(project_->root() / "Assets") && project_->find(guid);
}

// The GUID depends only on `name`, unless an export in another directory of the project has it.
std::string UnityAssetSet::generate_guid(const std::string& name) const {
  std::string guid = compute_guid(name);
  while (is_guid_in_project(guid)) guid = compute_guid(guid);
  return guid;
}

}  // namespace squall
