// The colours of all pictures.
#pragma once

#include <array>

#include "draw/picture.hpp"

namespace carom::draw::palette {

inline constexpr Color paper{255, 255, 255};
inline constexpr Color ink{24, 26, 31};
inline constexpr Color muted{96, 103, 114};
inline constexpr Color grid{228, 231, 235};
inline constexpr Color panel{246, 247, 249};

inline constexpr Color black = ink;                ///< a velocity
inline constexpr Color blue{21, 88, 214};          ///< its normal part
inline constexpr Color red{208, 40, 40};           ///< its tangential part
inline constexpr Color magenta{190, 30, 178};      ///< the normal part after
inline constexpr Color green{16, 135, 60};         ///< the true rebound
inline constexpr Color light_grey{165, 169, 176};  ///< the shortcut
inline constexpr Color light_blue{105, 180, 236};  ///< the corrected ball
inline constexpr Color orange{214, 108, 0};

inline constexpr Color wall{62, 69, 81};
inline constexpr Color wall_fill{218, 222, 228};
inline constexpr Color ball{40, 98, 178};
inline constexpr Color ball_fill{208, 226, 249};
inline constexpr Color zone{146, 104, 8};

inline constexpr std::array series{blue, orange, green, magenta, red, muted};

constexpr Color faded(Color color, std::uint8_t alpha) {
  return {color.red, color.green, color.blue, alpha};
}

}  // namespace carom::draw::palette
