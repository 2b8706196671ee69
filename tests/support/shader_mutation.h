#pragma once

#include "support/workspace.h"
#include "validate/validation.h"

namespace squall::test {

// One lavapipe device for all the tests of a process, configured as for `squall validate`.
const GpuBackend& get_shared_gpu();

// Writes edited copies of an effect's exported shader.
class ExportedShader {
 public:
  explicit ExportedShader(const std::string& effect);

  // Replaces the first occurrence of `original` in the exported files, and returns the path of the .shader
  // file. Throws Error if there is none.
  Path write_mutant(const std::string& original, const std::string& replacement) const;

 private:
  Workspace directory_;
  SourceFiles files_;
  std::string file_name_;
  mutable int mutant_count_ = 0;
};

// Builds scenes from an example, in which materials run an edited copy of their effect's exported shader.
class ShaderMutationFixture {
 public:
  // `paths` are those of the materials or layers, such as "layers.drops". `assignments` are as for --set.
  ShaderMutationFixture(const std::string& effect, std::string example, StringList paths,
                        StringList assignments = {});

  ValidationInput make_mutant(const std::string& original, const std::string& replacement) const;
  ValidationInput make_unmodified() const { return make_mutant("Shader", "Shader"); }

 private:
  ExportedShader shader_;
  std::string example_;
  StringList paths_;
  StringList assignments_;
  std::shared_ptr<AssetCache> assets_ = std::make_shared<AssetCache>();
};

}  // namespace squall::test
