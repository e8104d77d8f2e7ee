// What the targets share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "project/settings.h"

namespace gfxasm::fuzz {

/// Throws unless the property holds.
void require(bool holds, const char* property);

void require_inside(TextRange range, std::string_view text);
void require_sound(const std::vector<Diagnostic>& diagnostics);

/// `input` with 16 KiB of letters in place of its first two `<pad>`, so that a small input can outgrow a buffer.
std::string padded(std::string_view input);

/// `bytes` in at most 64 pieces, whose sizes the bytes decide.
std::vector<std::string_view> chunks_of(std::string_view bytes);

/// `text` with every line end written as `line_end`.
std::string with_line_ends(std::string_view text, std::string_view line_end);

/// The values of the settings, to compare. It requires that their places lie inside their files.
std::string values_of(const Settings& settings);

}  // namespace gfxasm::fuzz
