// lsp/ speaks the Language Server Protocol, 3.17. Only it knows that protocol's types, lines and columns.
//
// The main thread runs an asio loop that reads messages, keeps the documents and answers requests. One other thread
// owns the assembler and checks documents. They share nothing that changes: work goes over as a copy of the unsaved
// files, and comes back as an analysis.
#pragma once

namespace gfxasm::lsp {

/// Serves on standard input and output until the client says `exit` or goes away. Returns the exit status.
int serve();

}  // namespace gfxasm::lsp
