// The files of an export, each with a .meta file whose GUID is the same in every run.
#pragma once

#include <memory>
#include <set>

#include "unity/assets/project.h"
#include "unity/shaderlab/shaderlab.h"

namespace squall {

// The first lines of a Unity text asset.
constexpr std::string_view kUnityYamlHeader = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

// Formats `text` as a YAML scalar on one line.
std::string quote_yaml(std::string_view text);

class UnityAssetSet {
 public:
  // Reads the .meta files in `output_directory` and in its Unity project, but writes nothing.
  explicit UnityAssetSet(const Path& output_directory);

  // Adds the asset `name`, a path below the output directory, and returns its GUID. `importer` is the text of
  // the .meta file after the GUID; if it is empty, an existing .meta file is not replaced.
  std::string add_asset(const std::string& name, std::string contents, const std::string& importer = "");

  void add_directory(const std::string& name);

  // Returns a path below `directory`, without extension, that differs from every earlier result.
  std::string reserve_name(const std::string& directory, std::string_view stem);

  SourceFiles release_files() && { return std::move(files_); }

 private:
  std::optional<std::string> find_existing_guid(const std::string& name) const;
  bool is_guid_in_project(const std::string& guid) const;
  std::string generate_guid(const std::string& name) const;

  Path output_directory_;
  std::shared_ptr<const UnityProject> project_;
  std::set<std::string> reserved_names_;  // Case-folded.
  SourceFiles files_;
};

}  // namespace squall
