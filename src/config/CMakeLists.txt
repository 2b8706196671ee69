squall_add_library(config PUBLIC squall::image nlohmann_json::nlohmann_json)
