#pragma once

// These keep a user's words from being read as markup. Qt guesses at markup in labels and tooltips and takes "&" for a
// mnemonic, so every name that a user typed goes through one of them.

#include "core/base/Result.h"
#include "ui/theme/Theme.h"

#include <QLabel>
#include <QPointer>

namespace warledger {

/// Escapes text for setToolTip() and Qt::ToolTipRole. Long text wraps, and line breaks are kept.
QString toolTipText(const QString& text);
/// Escapes text for a menu, action, button, check box, tab or group box.
QString menuText(const QString& text);

class PlainLabel : public QLabel {
    Q_OBJECT
public:
    explicit PlainLabel(const QString& text = {}, TextRole role = TextRole::Body, Tone tone = Tone::Ink,
                        QWidget* parent = nullptr);
};

/// A muted, wrapping sentence of explanation.
PlainLabel* makeHint(const QString& text);

/// A one-line label that is cut short with "…" instead of widening the window. Its tooltip then shows the whole text.
class ElidingLabel : public PlainLabel {
    Q_OBJECT
public:
    using PlainLabel::PlainLabel;
    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

/// A label that says why a value was refused. It sits beside or under the field, and is hidden while there is no error.
class ErrorLine : public PlainLabel {
    Q_OBJECT
public:
    explicit ErrorLine(QWidget* parent = nullptr);

    /// `field`, if any, is outlined until the next message or dismiss().
    void showError(const QString& message, QWidget* field = nullptr);
    void dismiss();

    /// Shows the result's error, or dismisses the last one. True if the result is good.
    template <class T>
    bool check(const Result<T>& result, QWidget* field = nullptr) {
        if (result)
            dismiss();
        else
            showError(result.error().message, field);
        return result.has_value();
    }

private:
    QPointer<QWidget> m_field;
};

} // namespace warledger
