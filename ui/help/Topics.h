#pragma once

// Which part of the manual explains what is on screen.

#include "core/battle/Vocabulary.h"

#include <QString>

#include <span>

class QWidget;

namespace warledger {

struct Topic {
    const char* widget;  ///< the name of a class with Q_OBJECT. The pages are not in a layer that this one may include.
    const char* address; ///< null for the page of the open battle's rule system
};

/// Returns the topics in the order in which they are tried. The first whose widget is visible is used, so a part comes
/// before the page that holds it.
std::span<const Topic> helpTopics();
/// The page on playing a system is named after its battles: "siege battles" have "siege-battles.md".
QString playingPage(System system);
/// Returns the address in the manual that explains what `window` shows. A dialog with no topic takes that of the window
/// beneath it. `system` is that of the battle that is open, if one is.
QString topicOf(const QWidget* window, System system);

} // namespace warledger
