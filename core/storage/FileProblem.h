#pragma once

#include "core/base/Result.h"

namespace warledger {

/// What kind of thing is wrong with a campaign file, so that the window can offer the right way out.
enum class FileProblem : quint8 {
    Missing,      ///< the file, or its folder, is not there
    Unreadable,   ///< the system will not let it be read
    NotACampaign, ///< empty, or another program's
    Damaged,      ///< cut off, corrupt or edited into nonsense
    Newer,        ///< from a later Warledger
    InUse,        ///< another window or command has it
    Replaced,     ///< no longer holds what this program last wrote to it
    Exists,       ///< a new file would overwrite another
    Unwritable    ///< a full disk, a read-only file or folder
};

/// Whether the campaign that was at the path may be lost, so that its backups are worth offering.
constexpr bool isLoss(FileProblem problem) {
    return problem == FileProblem::Missing || problem == FileProblem::Unreadable ||
           problem == FileProblem::NotACampaign || problem == FileProblem::Damaged;
}

/// An Error that also says what kind it is. The message does not repeat the path.
struct FileError : Error {
    FileProblem problem = FileProblem::Damaged;
};

template <class T>
using FileResult = tl::expected<T, FileError>;
using FileStatus = FileResult<void>;

/// Code inside core/storage throws its errors, so that transactions and temporary files are cleaned up. The public
/// functions return them as values, through catchFileError().
[[noreturn]] inline void throwFileError(FileProblem problem, QString message) {
    throw FileError{{std::move(message)}, problem};
}

/// Runs `body`, and returns its result or the error that it throws. A plain Error counts as damage to the file.
template <class Body>
auto catchFileError(Body&& body) -> FileResult<decltype(body())> {
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return {};
        } else {
            return body();
        }
    } catch (const FileError& error) {
        return tl::unexpected<FileError>(error);
    } catch (const Error& error) {
        return tl::unexpected<FileError>(FileError{error, FileProblem::Damaged});
    }
}

/// Returns the result's value, or throws its error for catchFileError() to catch.
template <class T, class E>
T orThrow(tl::expected<T, E> result) {
    if (!result)
        throw E(result.error());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

/// Converts to a plain Result, which keeps the message and drops the FileProblem.
template <class T>
Result<T> toResult(FileResult<T> result) {
    return std::move(result).map_error([](const FileError& error) { return Error{error.message}; });
}

} // namespace warledger
