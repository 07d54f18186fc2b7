#pragma once

// Text that stays text. Qt guesses at markup in labels and tooltips and takes "&" for a mnemonic, so every name that
// a user typed goes through one of these.

#include "core/base/Result.h"
#include "ui/theme/Theme.h"

#include <QLabel>
#include <QPointer>

namespace warledger {

/// For setToolTip() and Qt::ToolTipRole. Long text wraps, and line breaks are kept.
QString toolTipText(const QString& text);
/// For a menu, action, button, check box, tab or group box.
QString menuText(const QString& text);

class PlainLabel : public QLabel {
    Q_OBJECT
public:
    explicit PlainLabel(const QString& text = {}, TextRole role = TextRole::Body, Tone tone = Tone::Ink,
                        QWidget* parent = nullptr);
};

/// A muted, wrapping sentence of explanation.
PlainLabel* makeHint(const QString& text);

/// One line that gives way with "…" instead of widening the window, and then shows the whole in its tooltip.
class ElidingLabel : public PlainLabel {
    Q_OBJECT
public:
    using PlainLabel::PlainLabel;
    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

/// Why a value was refused. It sits beside or under the field, and takes no room while there is nothing to say.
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
