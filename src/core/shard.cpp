#include "core/shard.h"

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"

namespace squall {

Shard Shard::parse(const std::string& text) {
  const StringList fields = split(text, '/');
  const Shard shard{parse_number<int>(fields.front()).value_or(0),
                    parse_number<int>(fields.back()).value_or(0)};
  if (fields.size() != 2 || shard.index < 1 || shard.index > shard.count)
    fail("--shard {}: expected I/N with I from 1 to N, such as 2/8", text);
  if (shard.count > limits::kFrames)
    fail("--shard {}: too many shards; the limit is {}", text, limits::kFrames);
  return shard;
}

std::vector<std::size_t> Shard::get_item_indices(std::size_t item_count) const {
  std::vector<std::size_t> indices;
  for (std::size_t item = index - 1; item < item_count; item += count) indices.push_back(item);
  return indices;
}

std::string Shard::to_string() const { return fmt::format("{}-of-{}", index, count); }

}  // namespace squall
