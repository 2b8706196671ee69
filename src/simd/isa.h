// Which instruction set the kernels run on. It changes speed, never pixels.
#pragma once

#include <string>
#include <string_view>

#include "core/text.h"

namespace squall {

// The instruction sets that this CPU supports, fastest first.
StringList get_available_isas();

// Takes "auto" or an available name. Call it while no kernel is running.
void select_isa(std::string_view name);

std::string get_selected_isa();

}  // namespace squall
