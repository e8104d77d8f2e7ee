#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include <functional>

namespace gfxasm::mc {

/// Gives the content of the file with that name, or null.
using FileOpener = std::function<std::unique_ptr<llvm::MemoryBuffer>(const std::string&)>;

/// A file system for `SourceMgr` that can only open files, and asks `open` for them, so that LLVM never reads the disk.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> make_include_file_system(FileOpener open);

}  // namespace gfxasm::mc
