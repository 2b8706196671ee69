#include "export/texture_asset.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/error.h"
#include "core/limits.h"
#include "export/asset_set.h"
#include "image/encode.h"
#include "image/image_file.h"
#include "simd/scalar.h"

namespace squall {
namespace {

Image get_base_level(const Texture& texture) {
  const Size size = texture.size();
  const int slice_count = texture.get_shape() == TextureShape::kCube ? Texture::kCubeFaces : 1;
  return Image::generate({size.width * slice_count, size.height},
                         [&](int x, int y) { return texture.texel(x % size.width, y, 0, x / size.width); });
}

Bitmap quantize_to_8_bits(const Image& image, bool is_srgb) {
  Bitmap bitmap(image.size(), SampleType::kUint8, {"R", "G", "B", "A"});
  parallel_for(image.size().height, [&](int y) {
    std::vector<Vec4> row(&image.at(0, y), &image.at(0, y) + image.size().width);
    for (Vec4& texel : row) {
      for (int channel = 0; is_srgb && channel < 3; ++channel)
        texel[channel] = math::linear_to_srgb(texel[channel]);
    }
    bitmap.write_rgba(0, y, row);
  });
  return bitmap;
}

// Wrap and Filter have the values of Unity's TextureWrapMode and FilterMode.
std::string format_texture_importer(const Texture& texture, float mip_bias, bool is_srgb) {
  const Sampling& sampling = texture.sampling();
  return fmt::format(
      R"(TextureImporter:
  serializedVersion: 11
  mipmaps:
    enableMipMap: {mips:d}
    sRGBTexture: {srgb:d}
  generateCubemap: 5
  maxTextureSize: {max_size}
  textureSettings:
    serializedVersion: 2
    filterMode: {filter}
    aniso: 1
    mipBias: {mip_bias}
    wrapU: {u}
    wrapV: {v}
    wrapW: {w}
  nPOTScale: 0
  alphaUsage: 1
  alphaIsTransparency: 0
  textureType: 0
  textureShape: {shape}
  platformSettings:
  - serializedVersion: 3
    buildTarget: DefaultTexturePlatform
    maxTextureSize: {max_size}
    textureFormat: -1
    textureCompression: 0
)",
      fmt::arg("mips", sampling.mips), fmt::arg("srgb", is_srgb), fmt::arg("max_size", limits::kImageSide),
      fmt::arg("filter", std::to_underlying(sampling.filter)), fmt::arg("mip_bias", mip_bias),
      fmt::arg("u", std::to_underlying(sampling.wrap.u)), fmt::arg("v", std::to_underlying(sampling.wrap.v)),
      fmt::arg("w", std::to_underlying(sampling.wrap.w)),
      fmt::arg("shape", texture.get_shape() == TextureShape::kCube ? 2 : 1));
}

}  // namespace

TextureAsset encode_texture_asset(const Texture& texture, float mip_bias) {
  const Image image = get_base_level(texture);
  const bool is_srgb = texture.sampling().is_srgb;
  const Bitmap quantized = quantize_to_8_bits(image, is_srgb);
  if (std::ranges::equal(to_image(quantized, is_srgb).pixels(), image.pixels())) {
    return {".png", std::string(encode_image_file("texture.png", quantized)),
            format_texture_importer(texture, mip_bias, is_srgb)};
  }
  return {".exr", std::string(encode_image_file("texture.exr", to_float_bitmap(image))),
          format_texture_importer(texture, mip_bias, /*is_srgb=*/false)};
}

TextureAsset encode_lookup_table(const Texture& texture, const std::string& name) {
  const Size size = texture.size();
  std::string digits;  // Little-endian, from the bottom row.
  for (int y = size.height - 1; y >= 0; --y) {
    for (int x = 0; x < size.width; ++x) {
      for (int channel = 0; channel < 4; ++channel)
        digits +=
            fmt::format("{:08x}", std::byteswap(std::bit_cast<std::uint32_t>(texture.texel(x, y)[channel])));
    }
  }
  return {".asset", fmt::format(R"({0}--- !u!28 &2800000
Texture2D:
  m_ObjectHideFlags: 0
  m_Name: {1}
  serializedVersion: 2
  m_Width: {2}
  m_Height: {3}
  m_CompleteImageSize: {4}
  m_TextureFormat: 20
  m_MipCount: 1
  m_IsReadable: 0
  m_ImageCount: 1
  m_TextureDimension: 2
  m_TextureSettings:
    serializedVersion: 2
    m_FilterMode: 0
    m_Aniso: 0
    m_MipBias: 0
    m_WrapU: 1
    m_WrapV: 1
    m_WrapW: 1
  m_LightmapFormat: 0
  m_ColorSpace: 0
  image data: {4}
  _typelessdata: {5}
  m_StreamData:
    offset: 0
    size: 0
    path: ''
)",
                                kUnityYamlHeader, quote_yaml(name), size.width, size.height,
                                digits.size() / 2, digits)};
}

}  // namespace squall
