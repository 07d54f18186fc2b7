#pragma once

#include "ui/fight/BattleSession.h"

#include <QLineEdit>

class QLabel;

namespace warledger {

class ErrorLine;

/// A box for a small number, typed without Enter: it is taken as soon as no further digit could belong to it.
/// Enter, Tab or leaving the box takes a "1" that might have become "12". Letters are left to the screen's keys.
class NumberBox : public QLineEdit {
    Q_OBJECT
public:
    explicit NumberBox(QWidget* parent = nullptr);

    void setRange(int lowest, int highest);
    /// What the empty box shows, faintly. Unlike a centred placeholder, it stays while the box has the keyboard.
    void setHint(const QString& hint);
    /// Shows what stands, unless the GM is in the middle of typing another number.
    void showValue(std::optional<int> value);
    /// Marks what was typed as wrong, and selects it to be typed over.
    void markRefused();
    /// Drops what was typed, and shows what stands.
    void revert();
    /// Takes a number that was still waiting for another digit. False if it was refused.
    bool finishTyping();
    static QSize sizeFor(const QFont& font);
    QSize sizeHint() const override { return sizeFor(font()); }
    QSize minimumSizeHint() const override { return sizeHint(); }

signals:
    /// A number was typed, which may be out of range. The receiver ends with showValue() or markRefused().
    void typed(int value);
    void cleared();
    void rollWanted(); ///< Space
    void reverted();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    bool couldGrow() const;
    void take();
    void setRefused(bool refused);

    QString m_hint;
    int m_lowest = 1;
    int m_highest = 6;
    std::optional<int> m_value;
    bool m_typing = false;
    bool m_refused = false;
};

/// One roll of a battle: its box, and beside it the number needed, then the itemised sum, or why a roll was refused.
/// It enters the roll itself and follows every change. Space rolls the app's die. Where the rules allow it, typing
/// again replaces the roll and Delete takes it back. The screen moves the keyboard on to the next field that waits.
class DieField : public QWidget {
    Q_OBJECT
public:
    /// What the text beside the box says of a roll; `roll` is empty before it is made.
    using Describe = std::function<QString(const PendingRoll& pending, std::optional<int> roll)>;

    explicit DieField(BattleSession& session, QWidget* parent = nullptr);

    /// The box is shown while this roll is asked for or has been answered. The box's objectName becomes
    /// "die.<kind>.<who>", with ".<nth>" for recovery: "die.unitAttack.3".
    void setKey(std::optional<RollKey> key);
    const std::optional<RollKey>& key() const { return m_key; }
    /// Sets the text beside the box. The number needed and the sum then show only in the tooltip.
    void setDescribe(Describe describe);
    /// Adds a second box, "total.<who>", for the die plus its bonus as a player calls it out.
    void addTotalBox();
    /// For a row of dice: puts the note, which must be one short word, under the box.
    void stackNote();
    /// Says why a roll was refused there, in place of the note.
    void setErrorLine(ErrorLine* line) { m_errorLine = line; }
    /// For a note that is too narrow for a sentence: the battle's own error line says why.
    void leaveRefusalsToScreen() { m_tellsSession = true; }

    /// Whether the battle asks for this roll now.
    bool isWaiting() const { return m_pending && !m_roll; }
    bool isOptional() const { return m_pending && m_pending->optional; }
    NumberBox* box() const { return m_box; }
    NumberBox* totalBox() const { return m_total; }
    /// The label beside the box, which may be moved into another layout.
    QLabel* note() const { return m_note; }

private:
    void refresh();
    void wire(NumberBox* box);
    void enter(NumberBox* box, int value);
    void settle(NumberBox* box, const Status& status);
    void showNote(const QString& text, bool refusal);

    BattleSession& m_session;
    std::optional<RollKey> m_key;
    std::optional<PendingRoll> m_pending;
    std::optional<int> m_roll;
    Describe m_describe;
    NumberBox* m_box;
    NumberBox* m_total = nullptr;
    QLabel* m_note;
    ErrorLine* m_errorLine = nullptr;
    bool m_tellsSession = false;
    bool m_refusal = false;
};

} // namespace warledger
