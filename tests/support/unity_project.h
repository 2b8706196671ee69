#pragma once

#include "core/hash.h"
#include "support/workspace.h"

namespace squall::test {

// A workspace that is a Unity project. An asset's GUID comes from its name.
class Project : public Workspace {
 public:
  Project() { write("ProjectSettings/ProjectSettings.asset", "PlayerSettings:\n  m_ActiveColorSpace: 1\n"); }

  static std::string get_guid(const std::string& name) {
    return compute_content_hash(name) + compute_content_hash(name + ".");
  }

  void write_meta(const std::string& name, const std::string& importer = "") const {
    write("Assets/" + name + ".meta", "fileFormatVersion: 2\nguid: " + get_guid(name) + "\n" + importer);
  }

  Path write_asset(const std::string& name, std::string_view text) const {
    write_meta(name);
    return write("Assets/" + name, text);
  }

  // `head` holds lines such as m_Parent, and `saved` the sections of m_SavedProperties.
  static std::string make_material(const std::string& saved, const std::string& head = "", int version = 3) {
    return fmt::format(
        "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!21 &2100000\nMaterial:\n  m_Name: Test\n{}  "
        "m_SavedProperties:\n    serializedVersion: {}\n{}",
        head, version, saved);
  }

  static std::string make_floats(const StringList& pairs) {
    std::string text = "    m_Floats:\n";
    for (const std::string& pair : pairs) text += "    - " + pair + "\n";
    return text;
  }

  // The texture is unset if `asset` is empty.
  static std::string make_texture(const std::string& property, const std::string& asset,
                                  const std::string& tiling = "{x: 1, y: 1}") {
    return fmt::format(
        "    m_TexEnvs:\n    - {}:\n        m_Texture: {}\n        m_Scale: {}\n        m_Offset: {{x: 0, y: "
        "0}}\n",
        property, asset.empty() ? "{fileID: 0}" : "{fileID: 2800000, guid: " + get_guid(asset) + ", type: 3}",
        tiling);
  }

  static std::string make_reference(const std::string& key, const std::string& asset) {
    return fmt::format("  {}: {{fileID: 4800000, guid: {}, type: 3}}\n", key, get_guid(asset));
  }
};

}  // namespace squall::test
