#include "export/json_schema.h"

#include <nlohmann/json.hpp>

#include "command.h"

namespace squall {
namespace {

class SchemaCommand final : public Command {
 public:
  void declare(Arguments& /*arguments*/) override {}

  ExitCode run(const Console& console) const override {
    const std::string schema = generate_json_schema();
    console.print_result(Json::parse(schema), schema);
    return ExitCode::kDone;
  }
};

}  // namespace

CommandEntry make_schema_command() {
  return {"schema", "Print the JSON Schema of scenes, for editors", std::make_shared<SchemaCommand>()};
}

}  // namespace squall
