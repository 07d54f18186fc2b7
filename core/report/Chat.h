#pragma once

#include <QStringList>

namespace warledger {

/// The most characters in one message, on the chat services that have the lowest limit.
constexpr qsizetype chatMessageLength = 2'000;

/// Plain text as messages for a chat, each of that length at most and cut at a line or a space where it can be.
/// Markup is escaped with backslashes, and an invisible space after each @ keeps it from calling anybody.
QStringList chatMessagesOf(const QString& text, qsizetype length = chatMessageLength);

} // namespace warledger
