#pragma once

#include "project/settings.h"

namespace gfxasm {

/// The target in the name of the object that a listing was made from, as roc-obj and `--offloading` write it:
/// `app.0.hipv4-amdgcn-amd-amdhsa--gfx90a:  file format elf64-amdgpu`. Nothing else in a listing names one.
Settings settings_in_listing_header(const SourcePtr& file);

}  // namespace gfxasm
