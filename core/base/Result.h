#pragma once

#include <QString>
#include <tl/expected.hpp>

#include <utility>

namespace warledger {

/// Why something was refused or failed, in a sentence for the GM.
struct Error {
    QString message;
};

template <class T>
using Result = tl::expected<T, Error>;
using Status = Result<void>;

inline tl::unexpected<Error> fail(QString message) {
    return tl::unexpected<Error>(Error{std::move(message)});
}

} // namespace warledger

/// Returns the error of a Result or Status from the enclosing function.
#define WL_TRY(...)                                                                                                    \
    do {                                                                                                               \
        if (const auto& tried = (__VA_ARGS__); !tried)                                                                 \
            return tl::unexpected<::warledger::Error>(tried.error());                                                  \
    } while (false)
