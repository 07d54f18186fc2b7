#pragma once

// Small parts that the battle screen and its panels share.

#include "core/battle/Battle.h"
#include "ui/widgets/Labels.h"

#include <QWidget>

class QPushButton;

namespace warledger {

QColor sideColour(const Battle& battle, Side side);
Name sideName(const Battle& battle, Side side);

/// Small muted text that wraps within whatever width it is given.
PlainLabel* makeNote(const QString& text = {});

/// Gives the keyboard to the nearest control of `within` that lies the way of an arrow key. False if there is none.
bool moveFocus(QWidget& within, int arrowKey);
/// Puts the controls of `container`, in the order in which they were added, straight after it in the tab order.
void tabThrough(QWidget& container);

/// "Roll the rest (R)"
QString withKey(const QString& text, const QKeySequence& key);
/// Makes a button that a click does not take the keyboard to, and that `key` presses from anywhere in `screen`.
QPushButton* wireKey(QWidget& screen, QPushButton* button, const QKeySequence& key,
                     const std::function<void()>& pressed);

/// Hides a view whose step has passed, stops it following the battle, and deletes it once its signals have returned.
void retire(QWidget& view, const QObject& session);

/// A few choices side by side. Left and Right or a click change the choice, and so does its digit.
class Picker : public QWidget {
    Q_OBJECT
public:
    /// `firstDigit` is the key of the first choice.
    Picker(QStringList choices, int firstDigit, QWidget* parent = nullptr);

    int current() const { return m_current; }
    /// Marks a choice as the current one, or none with −1.
    void setCurrent(int choice);
    /// Small print beside each choice's name, where there is room.
    void setRemarks(const QStringList& remarks);
    const QStringList& remarks() const { return m_remarks; }
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

signals:
    /// The user picked a choice. That does not change current(): the receiver does.
    void picked(int choice, bool byDigit);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    int count() const { return static_cast<int>(m_choices.size()); }
    QRectF cell(int choice) const;

    QStringList m_choices;
    QStringList m_remarks;
    int m_firstDigit;
    int m_current = 0;
};

} // namespace warledger
