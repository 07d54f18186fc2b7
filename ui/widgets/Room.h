#pragma once

// These functions adapt a page to a window that is narrow for its text size, as a laptop's is with the largest text.

#include <functional>

class QPushButton;
class QWidget;

namespace warledger {

/// In ems, the width of a window in which every page has room for all its parts.
constexpr int comfortableWidth = 78;

bool isCramped(const QWidget& widget, int wanted = comfortableWidth);

/// Calls `arrange(isCramped(*widget, wanted))` when the widget is first shown, and whenever the answer changes.
void followRoom(QWidget* widget, std::function<void(bool cramped)> arrange, int wanted = comfortableWidth);

/// Makes the button show only its icon while the window is cramped. Its tooltip then says what it does.
void shedTextWhenCramped(QPushButton* button);

} // namespace warledger
