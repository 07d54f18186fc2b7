#pragma once

// Making do in a window that is narrow for its text, as a laptop's is with the largest text.

#include <functional>

class QPushButton;
class QWidget;

namespace warledger {

/// In ems, the width of a window in which every page has room for all its parts.
constexpr int comfortableWidth = 78;

bool isCramped(const QWidget& widget, int wanted = comfortableWidth);

/// Calls `arrange(isCramped(*widget, wanted))` when the widget is first shown, and whenever the answer changes.
void followRoom(QWidget* widget, std::function<void(bool cramped)> arrange, int wanted = comfortableWidth);

/// In a cramped window the button is only its icon, and its tooltip says what it is.
void shedTextWhenCramped(QPushButton* button);

} // namespace warledger
