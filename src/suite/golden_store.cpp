#include "suite/golden_store.h"

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "core/file_access.h"
#include "core/hash.h"
#include "image/image_file.h"

namespace squall {
namespace {

constexpr std::array kGoldenExtensions{".png", ".exr"};

// Reads only the suite and the pixel hash, so that a record with a merge conflict still identifies its suite.
// Fields that are missing are empty.
GoldenRecord parse_record_header(const std::string& text) {
  const auto find_string = [&](const std::string& key) -> std::string {
    const std::size_t offset = text.find(key);
    if (offset == std::string::npos) return "";
    try {
      Json value;
      std::istringstream(text.substr(offset + key.size())) >> value;
      return value;
    } catch (const Json::exception&) {
      return "";
    }
  };
  return {find_string(R"("suite":)"), find_string(R"("pixels":)")};
}

// Returns nullopt if `file` is missing or is not a valid image.
std::optional<Bitmap> read_stored_image(const Path& file) {
  const std::optional<std::string> bytes = read_previous_output(file);
  try {
    return bytes ? std::optional(decode_image_file(file, *bytes)) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

bool matches_record(const std::optional<Bitmap>& image, const GoldenRecord& record) {
  return image && compute_content_hash(image->bytes()) == record.pixel_hash;
}

std::string get_relative_suite_path(const Suite& suite, const Path& golden) {
  return get_real_path(suite.file).lexically_relative(get_real_path(golden.parent_path())).generic_string();
}

// Returns the header of the existing record of `golden`, if any. Throws unless `suite` may replace the
// record.
std::optional<GoldenRecord> check_record_owner(const Suite& suite, const Path& golden,
                                               const std::optional<std::string>& record_text) {
  if (!record_text) return std::nullopt;
  GoldenRecord record = parse_record_header(*record_text);
  if (record.suite.empty()) {
    fail("{}: not a valid golden record, so it was not replaced; move or delete it",
         GoldenRecord::get_path(golden).string());
  }
  if (const std::optional<Path> other_suite = find_other_suite(suite, golden, record)) {
    fail(R"({}: this golden belongs to the suite {}; rename the case, or give each suite its own "golden" )"
         "directory",
         golden.string(), other_suite->string());
  }
  return record;
}

}  // namespace

std::optional<Path> find_other_suite(const Suite& suite, const Path& golden, const GoldenRecord& record) {
  const std::optional<Path> owner = find_ignoring_case(golden.parent_path() / record.suite);
  if (!owner || equivalent(*owner, suite.file)) return std::nullopt;
  return owner->lexically_normal();
}

GoldenUpdate store_golden(const Suite& suite, const Path& golden, const Bitmap& bitmap, GoldenRecord record) {
  const Path record_file = GoldenRecord::get_path(golden);
  const std::optional<std::string> old_text = read_previous_output(record_file).transform(decode_text);
  const std::optional<GoldenRecord> old_record = check_record_owner(suite, golden, old_text);
  const Path other_format = Path(golden).replace_extension(stores_floats(golden) ? ".png" : ".exr");
  const bool has_format_changed = old_record && matches_record(read_stored_image(other_format), *old_record);

  const std::optional<Bitmap> old_image = read_stored_image(golden);
  const bool is_unchanged = old_image && compare(*old_image, bitmap, {}).passed();
  if (!is_unchanged && exists(golden) && (!old_record || has_format_changed)) {
    fail(R"({}: no record identifies this file as a golden, so it was not replaced; move or delete it, or )"
         R"(change the suite's "golden" directory)",
         golden.string());
  }

  record.suite = get_relative_suite_path(suite, golden);
  record.pixel_hash = compute_content_hash((is_unchanged ? *old_image : bitmap).bytes());
  const std::string text = record.to_text();
  if (!is_unchanged) FileAccess::get_current().resolve_output(golden);
  // The record is written first, so that a signal cannot leave a golden that has no record.
  if (text != old_text) write_file(record_file, text);
  if (!is_unchanged) write_file(golden, encode_image_file(golden, bitmap));
  if (has_format_changed) remove_file(other_format);

  if (!is_unchanged) return GoldenUpdate::kImage;
  return text != old_text ? GoldenUpdate::kRecord : GoldenUpdate::kNone;
}

std::vector<Path> find_orphans(const Suite& suite) {
  if (!exists(suite.golden_directory)) return {};
  std::set<Path> used_records;
  for (const Case& test : suite.cases) used_records.insert(GoldenRecord::get_path(test.golden));

  std::vector<Path> orphans;
  for (const Path& name : list_files(suite.golden_directory)) {
    if (!std::ranges::contains(kGoldenExtensions, name.extension()) ||
        used_records.contains(GoldenRecord::get_path(name)))
      continue;
    const Path file = suite.golden_directory / name;
    const GoldenRecord record =
        parse_record_header(decode_text(read_previous_output(GoldenRecord::get_path(file)).value_or("")));
    if (record.suite == get_relative_suite_path(suite, file) && !FileAccess::get_current().is_input(file) &&
        matches_record(read_stored_image(file), record))
      orphans.push_back(name);
  }
  return orphans;
}

void remove_orphans(const Suite& suite, const std::vector<Path>& orphans) {
  for (const Path& orphan : orphans) {
    remove_file(suite.golden_directory / orphan);
    remove_file(suite.golden_directory / GoldenRecord::get_path(orphan));
    for (Path directory = orphan.parent_path();
         !directory.empty() && is_empty(suite.golden_directory / directory);
         directory = directory.parent_path())
      remove_file(suite.golden_directory / directory);
  }
}

}  // namespace squall
