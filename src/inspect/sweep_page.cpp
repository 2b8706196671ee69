#include <nlohmann/json.hpp>

#include "image/image_file.h"
#include "inspect/sweep.h"
#include "report/formats.h"

namespace squall {
namespace {

const std::map<std::string, std::string>& get_page_files() {
  static const std::map<std::string, std::string> kFiles{
#include "sweep_page.inc"
  };
  return kFiles;
}

}  // namespace

Path get_sweep_page_path(const Path& sheet) {
  Path page = Path(sheet).replace_extension(".html");
  const std::string& text = get_page_files().at("sweep.html");
  const std::string head = text.substr(0, text.find("</title>"));
  if (exists(page) && read_head(page, head.size()) != head)
    fail("{}: the sweep's HTML page would replace this unrelated file; choose another name for --output",
         page.string());
  return page;
}

void write_sweep(const Path& file, const Bitmap& sheet, Json layout) {
  const Path page = get_sweep_page_path(file);
  layout["sheet"] = percent_encode(file.filename().string());
  write_file(file, encode_image_file(file, sheet));
  write_file(page, fmt::format("{}<pre id=\"data\" hidden>{}</pre>\n<script>\n{}</script>\n",
                               get_page_files().at("sweep.html"), escape_html(to_json_text(layout)),
                               get_page_files().at("sweep.js")));
}

}  // namespace squall
