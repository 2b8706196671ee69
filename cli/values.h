// Parses the values of options. Each error message includes `option` and `text`.
#pragma once

#include "config/values.h"
#include "reference/region.h"

namespace squall {

using OptionText = std::optional<std::string>;

double to_number(const std::string& option, const std::string& text, const Range& range = {});
int parse_integer(const std::string& option, const std::string& text, int min, int max);
int parse_choice(const std::string& option, const std::string& text, const StringList& choices);
Size to_size(const std::string& option, const std::string& text);
Region parse_region(const std::string& option, const std::string& text);

// Parses "0.01" or "1%".
double parse_fraction(const std::string& option, const std::string& text);

// Parses the side length of a square: "256" or "256x256".
int parse_side_length(const std::string& option, const std::string& text, int min, int max);

}  // namespace squall
