// Converts a Texture to a file and import settings from which Unity restores the same texels and sampler.
#pragma once

#include "image/texture.h"

namespace squall {

struct TextureAsset {
  std::string extension;
  std::string contents;
  std::string importer;  // The text of the .meta file after the GUID.
};

// Returns a PNG file if 8 bits hold every texel exactly, and otherwise an EXR file. A cube map is a row of
// faces.
TextureAsset encode_texture_asset(const Texture& texture, float mip_bias);

// Returns a serialized Texture2D of 32-bit floats, to which Unity applies no import conversion.
TextureAsset encode_lookup_table(const Texture& texture, const std::string& name);

}  // namespace squall
