// lsp/ speaks the Language Server Protocol, 3.17. Only it knows that protocol's types, lines and columns.
//
// The main thread runs an asio loop that reads messages and keeps the documents. One other thread owns the assembler
// and checks documents, and three lanes take the requests that would hold the loop up. Work goes over as a copy of what
// it needs, and comes back as a task for the main thread. Only the trees are shared and change, under a lock.
#pragma once

namespace gfxasm::lsp {

/// Serves on standard input and output until the client says `exit` or goes away. Returns the exit status.
int serve();

}  // namespace gfxasm::lsp
