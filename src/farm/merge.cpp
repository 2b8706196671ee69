#include "farm/merge.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/hash.h"
#include "core/limits.h"
#include "report/formats.h"
#include "report/html_report.h"

namespace squall {
namespace {

Path get_record_path(const Path& output, const Shard& shard) {
  return output.parent_path() /
         fmt::format("{}.shard-{}.json", output.filename().string(), shard.to_string());
}

struct ShardRecord {
  Path file;
  Json json;
  JobShard job;

  static ShardRecord read(const Path& file) {
    ShardRecord record{file, parse_json(read_file(file, limits::kAssetFileBytes), file.string())};
    if (!record.json.contains("shard"))
      fail("{}: this is not the report of a shard; run with --shard I/N", file.string());
    const Json& shard = record.json["shard"];
    record.job = {Shard::parse(shard.at("index").dump() + "/" + shard.at("count").dump()), shard.at("job"),
                  shard.at("items")};
    return record;
  }

  // Returns the indices of the shard's items in the job. Throws unless there are `expected_count`.
  std::vector<std::size_t> get_item_indices(std::size_t expected_count) const {
    if (job.item_count > limits::kCases ||
        job.shard.get_item_indices(job.item_count).size() != expected_count)
      fail("{}: the number of results does not match the shard; run that shard again", file.string());
    return job.shard.get_item_indices(job.item_count);
  }

  // Reads the file that `entry` names, from the record's directory, and verifies its hash.
  std::string read_verified_file(const Json& entry) const {
    const Path path = file.parent_path() / get_file_name(entry);
    std::string bytes = read_file(path, limits::kAssetFileBytes);
    if (compute_content_hash(bytes) != entry.at("hash").get<std::string>())
      fail("{}: the content hash differs from the shard's record; run shard {} again", path.string(),
           job.shard.to_string());
    return bytes;
  }

  static Path get_file_name(const Json& entry) {
    return Path(entry.at("name").get<std::string>()).filename();
  }
};

std::vector<ShardRecord> find_records(const std::vector<Path>& directories) {
  std::vector<ShardRecord> records;
  for (const Path& directory : directories) {
    const std::size_t previous_count = records.size();
    for (const Path& file : list_files(directory, 1)) {
      if (file == "results.json" || matches_glob("*.shard-*-of-*.json", file.string()))
        records.push_back(ShardRecord::read(directory / file));
    }
    if (records.size() == previous_count)
      fail("{}: the directory contains no shard record; check that the job finished", directory.string());
  }
  return records;
}

void check_shards_complete(const std::vector<ShardRecord>& records) {
  const ShardRecord& first = records.front();
  std::vector<const ShardRecord*> records_by_shard(first.job.shard.count);
  for (const ShardRecord& record : records) {
    if (record.job.job_hash != first.job.job_hash || record.job.item_count != first.job.item_count ||
        record.job.shard.count != first.job.shard.count)
      fail(
          "{} and {} are shards of different jobs: their inputs, goldens, options or shard counts differ; "
          "run the outdated shard again",
          first.file.string(), record.file.string());
    const ShardRecord*& slot = records_by_shard[record.job.shard.index - 1];
    if (slot != nullptr)
      fail("shard {}/{} is repeated: {} and {}", record.job.shard.index, records_by_shard.size(),
           slot->file.string(), record.file.string());
    slot = &record;
  }
  StringList missing;
  for (std::size_t index = 0; index < records_by_shard.size(); ++index) {
    if (records_by_shard[index] == nullptr)
      missing.push_back(fmt::format("{}/{}", index + 1, records_by_shard.size()));
  }
  if (!missing.empty()) fail("missing {}: {}", pluralize(missing.size(), "shard"), join(missing, ", "));
}

void append_unique(StringList& destination, const StringList& lines) {
  for (const std::string& line : lines) {
    if (!std::ranges::contains(destination, line)) destination.push_back(line);
  }
}

RunResult merge_reports(const std::vector<ShardRecord>& records, const Path& target) {
  RunResult run{.title = records[0].json.at("title"), .orphans = records[0].json.at("orphans")};
  for (const ShardRecord& record : records) {
    if (exists(target) && equivalent(target, record.file.parent_path()))
      fail("{}: the merged report would replace a shard's; choose another directory", target.string());
    const Json& cases = record.json.at("cases");
    const std::vector<std::size_t> indices = record.get_item_indices(cases.size());
    run.cases.resize(record.job.item_count);
    for (std::size_t index = 0; index < indices.size(); ++index)
      run.cases[indices[index]] = case_from_json(cases[index]);
    append_unique(run.notes, record.json.value("notes", StringList()));
    run.approve_command = record.json.value("approve", run.approve_command);
  }
  ReportDirectory report(target);
  for (const ShardRecord& record : records) {
    const std::vector<std::size_t> indices = record.job.shard.get_item_indices(record.job.item_count);
    for (std::size_t index = 0; index < indices.size(); ++index)
      report.copy_images(indices[index], record.file.parent_path(), index);
  }
  report.finish(run);
  return run;
}

StringList merge_frames(const std::vector<ShardRecord>& records, const Path& target) {
  for (const ShardRecord& record : records) {
    for (const Json& entry : record.json.at("files")) record.read_verified_file(entry);
  }
  StringList files;
  for (const ShardRecord& record : records) {
    const bool is_in_place = exists(target) && equivalent(target, record.file.parent_path());
    for (const Json& entry : record.json.at("files")) {
      files.push_back((target / ShardRecord::get_file_name(entry)).string());
      if (!is_in_place) write_file(files.back(), record.read_verified_file(entry));
    }
  }
  std::ranges::sort(files);
  return files;
}

StringList merge_sweep(const std::vector<ShardRecord>& records, const Path& target) {
  const Json& layout = records[0].json.at("layout");
  const Size size{layout.at("width"),
                  layout.at("height").get<int>() + layout.at("caption_height").get<int>()};
  std::optional<Bitmap> sheet;
  for (const ShardRecord& record : records) {
    Bitmap cells = decode_image_file("cells.png", record.read_verified_file(record.json.at("cells")));
    for (const std::size_t cell : sheet ? record.job.shard.get_item_indices(layout.at("corners").size())
                                        : std::vector<std::size_t>()) {
      const glm::ivec2 corner(layout["corners"][cell].at(0).get<int>(),
                              layout["corners"][cell].at(1).get<int>());
      const bool fits = cells.size() == sheet->size() && cells.pixel_bytes() == sheet->pixel_bytes() &&
                        std::min({corner.x, corner.y, size.width}) >= 0 &&
                        size.width <= cells.size().width - corner.x &&
                        size.height <= cells.size().height - corner.y;
      if (!fits) fail("{}: the cells are outside the sheet; run that shard again", record.file.string());
      sheet->paste(cells, corner, size, corner);
    }
    if (!sheet) sheet = std::move(cells);
  }
  const Path file = target / ShardRecord::get_file_name(records[0].json);
  write_sweep(file, *sheet, layout);
  return {file.string(), get_sweep_page_path(file).string()};
}

}  // namespace

void record_frames(const RenderJob& job, const RenderedFiles& files) {
  Json record{
      {"shard", shard_to_json({job.shard, files.job_hash, static_cast<std::size_t>(job.frames->count())})},
      {"files", Json::array()}};
  for (const auto& [file, hash] : files.hashes)
    record["files"].push_back({{"name", file.filename().string()}, {"hash", hash}});
  write_file(get_record_path(job.output, job.shard), to_json_text(record, 2) + "\n");
}

Path record_sweep(const Sweep& sweep, const Shard& shard, const Bitmap& cells, const Path& sheet) {
  Path image_file = get_record_path(sheet, shard).replace_extension(".png");
  const EncodedImage encoded = encode_image_file(image_file, cells);
  write_file(image_file, encoded);
  write_file(
      get_record_path(sheet, shard),
      to_json_text(
          {{"shard", shard_to_json({shard, sweep.compute_fingerprint(), sweep.get_cell_count()})},
           {"name", sheet.filename().string()},
           {"cells", {{"name", image_file.filename().string()}, {"hash", compute_content_hash(encoded)}}},
           {"layout", sweep.get_layout()}}) +
          "\n");
  return image_file;
}

MergeResult merge_shards(const std::vector<Path>& directories, const Path& target) try {
  const std::vector<ShardRecord> records = find_records(directories);
  check_shards_complete(records);
  MergeResult merged{records.size()};
  if (records[0].json.contains("cases")) {
    merged.run = merge_reports(records, target);
  } else {
    merged.files =
        records[0].json.contains("layout") ? merge_sweep(records, target) : merge_frames(records, target);
  }
  return merged;
} catch (const Json::exception& error) {
  fail("a shard's record is corrupt; run that shard again ({})", error.what());
}

}  // namespace squall
