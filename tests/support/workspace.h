#pragma once

#include <string>
#include <vector>

#include "import/json/scene_reader.h"
#include "renderer/cpu_backend.h"

namespace squall::test {

// Resolves `relative` against the source directory.
Path get_source_path(const std::string& relative);

struct ProcessResult {
  int exit_code = 0;
  std::string out;
  std::string err;
};

// A temporary directory that is removed with this object.
class Workspace {
 public:
  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  Path operator/(const std::string& name) const { return directory_ / name; }
  Path write(const std::string& name, std::string_view contents) const;
  Path write_image(const std::string& name, const Image& image) const;
  std::string read(const std::string& name) const;

  // Lists the files below `directory` recursively, sorted, with forward slashes.
  StringList list_files(const std::string& directory = ".") const;

  // Writes `json` to scene.json and loads it. `assignments` are as for --set.
  Scene load_scene(const std::string& json, const StringList& assignments = {},
                   SceneInputs* inputs = nullptr) const;
  Image render(const std::string& json, const StringList& assignments = {}) const;

  // The error from loading that scene, without this directory's path. Empty if it loads.
  std::string get_scene_error(const std::string& json, const StringList& assignments = {}) const;

  // Runs `program` with this directory as its working directory.
  ProcessResult run(const StringList& arguments, const std::string& program = SQUALL_PROGRAM) const;

 private:
  Path directory_;
};

StringList get_example_names();
Scene load_example_scene(const std::string& name, const SceneRequest& request,
                         const StringList& assignments = {});

// The largest difference in any channel. NaN counts as infinite.
double compute_max_difference(const Image& a, const Image& b);
double compute_max_difference(const glm::dvec4& a, const glm::dvec4& b);

double compute_mean(const Image& image, int channel = 0);

template <class Visit>
void for_each_pixel(Size size, const Visit& visit) {
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) visit(x, y);
  }
}

}  // namespace squall::test

// A macro, so that a failure shows the caller's line.
#define EXPECT_COLOR(actual, expected, tolerance)                                                          \
  do {                                                                                                     \
    const glm::dvec4 actual_color = (actual);                                                              \
    EXPECT_LE(squall::test::compute_max_difference(actual_color, expected), tolerance)                     \
        << #actual << " is " << actual_color.r << ", " << actual_color.g << ", " << actual_color.b << ", " \
        << actual_color.a;                                                                                 \
  } while (false)
