#include "mc/include_file_system.h"

#include <llvm/Support/MemoryBuffer.h>

namespace gfxasm::mc {
namespace {

std::error_code unavailable() {
  return std::make_error_code(std::errc::no_such_file_or_directory);
}

class OpenedFile final : public llvm::vfs::File {
 public:
  explicit OpenedFile(std::unique_ptr<llvm::MemoryBuffer> content) : content_(std::move(content)) {}

  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine&, int64_t, bool, bool) override {
    return std::move(content_);
  }
  llvm::ErrorOr<llvm::vfs::Status> status() override { return unavailable(); }
  std::error_code close() override { return {}; }

 private:
  std::unique_ptr<llvm::MemoryBuffer> content_;
};

class IncludeFileSystem final : public llvm::vfs::FileSystem {
 public:
  explicit IncludeFileSystem(FileOpener open) : open_(std::move(open)) {}

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override {
    std::unique_ptr<llvm::MemoryBuffer> content = open_(path.str());
    if (!content) return unavailable();
    return std::make_unique<OpenedFile>(std::move(content));
  }
  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine&) override { return unavailable(); }
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine&, std::error_code& failure) override {
    failure = unavailable();
    return {};
  }
  std::error_code setCurrentWorkingDirectory(const llvm::Twine&) override { return unavailable(); }
  llvm::ErrorOr<std::string> getCurrentWorkingDirectory() const override { return unavailable(); }

 private:
  FileOpener open_;
};

}  // namespace

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> make_include_file_system(FileOpener open) {
  return llvm::makeIntrusiveRefCnt<IncludeFileSystem>(std::move(open));
}

}  // namespace gfxasm::mc
