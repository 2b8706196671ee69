#include "support/workspace.h"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "core/limits.h"
#include "effects/catalog.h"
#include "image/encode.h"
#include "image/image_file.h"
#include "import/json/scene_reader.h"

namespace squall::test {
namespace {

Document read_document(const Path& file, const StringList& assignments) {
  std::vector<Override> overrides;
  for (const std::string& assignment : assignments) {
    overrides.push_back(Override::parse(assignment, {"--set", file.parent_path()}));
  }
  return {file, overrides, get_effect_catalog()};
}

}  // namespace

Path get_source_path(const std::string& relative) { return Path(SQUALL_SOURCE_DIR) / relative; }

Workspace::Workspace()
    : directory_(std::filesystem::temp_directory_path() /
                 fmt::format("squall-test-{:08x}", std::random_device()())) {
  create_directories(directory_);
}

Workspace::~Workspace() {
  std::error_code ignored;
  remove_all(directory_, ignored);
}

Path Workspace::write(const std::string& name, std::string_view contents) const {
  write_file(directory_ / name, contents);
  return directory_ / name;
}

Path Workspace::write_image(const std::string& name, const Image& image) const {
  return write(name,
               encode_image_file(name, stores_floats(name) ? to_float_bitmap(image)
                                                           : to_display_bitmap(image, ColorSpace::kGamma)));
}

std::string Workspace::read(const std::string& name) const {
  return read_file(directory_ / name, limits::kAssetFileBytes);
}

StringList Workspace::list_files(const std::string& directory) const {
  StringList names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(directory_ / directory)) {
    if (!entry.is_directory())
      names.push_back(relative(entry.path(), directory_ / directory).generic_string());
  }
  std::ranges::sort(names);
  return names;
}

Scene Workspace::load_scene(const std::string& json, const StringList& assignments,
                            SceneInputs* inputs) const {
  AssetCache assets;
  return read_scene(read_document(write("scene.json", json), assignments), {}, assets, inputs);
}

Image Workspace::render(const std::string& json, const StringList& assignments) const {
  return squall::render(load_scene(json, assignments));
}

std::string Workspace::get_scene_error(const std::string& json, const StringList& assignments) const {
  try {
    load_scene(json, assignments);
    return "";
  } catch (const Error& error) {
    std::string message = error.what();
    const std::string prefix = (directory_ / "").string();
    for (auto at = message.find(prefix); at != std::string::npos; at = message.find(prefix)) {
      message.erase(at, prefix.size());
    }
    return message;
  }
}

ProcessResult Workspace::run(const StringList& arguments, const std::string& program) const {
  const Workspace streams;
  std::string command = "cd " + shell_quote(directory_) + " && " + shell_quote(program);
  for (const std::string& argument : arguments) command += " " + shell_quote(argument);
  // NOLINTNEXTLINE(bugprone-command-processor): every word is quoted.
  const int status = std::system(
      (command + " >" + shell_quote(streams / "out") + " 2>" + shell_quote(streams / "err")).c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, streams.read("out"), streams.read("err")};
}

StringList get_example_names() {
  StringList names;
  for (const Path& file : expand_glob(get_source_path("scenes"), "*.json").files)
    names.push_back(file.stem());
  return names;
}

Scene load_example_scene(const std::string& name, const SceneRequest& request,
                         const StringList& assignments) {
  static AssetCache assets;
  return read_scene(read_document(get_source_path("scenes/" + name + ".json"), assignments), request, assets);
}

double compute_max_difference(const glm::dvec4& a, const glm::dvec4& b) {
  const glm::dvec4 gap = glm::abs(a - b);
  return std::isnan(gap.r + gap.g + gap.b + gap.a) ? HUGE_VAL : std::max({gap.r, gap.g, gap.b, gap.a});
}

double compute_max_difference(const Image& a, const Image& b) {
  if (a.size() != b.size()) return HUGE_VAL;
  double largest = 0;
  for_each_pixel(a.size(), [&](int x, int y) {
    largest = std::max(largest, compute_max_difference(a.at(x, y), b.at(x, y)));
  });
  return largest;
}

double compute_mean(const Image& image, int channel) {
  double sum = 0;
  for (const Vec4& pixel : image.pixels()) sum += pixel[channel];
  return sum / static_cast<double>(image.size().area());
}

}  // namespace squall::test
