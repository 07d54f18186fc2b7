#pragma once

#include "core/systems/units/Choices.h"
#include "core/systems/units/State.h"
#include "ui/theme/Theme.h"

#include <QAbstractButton>
#include <QColor>

namespace warledger {

/// A card's part in the turn in hand.
enum class CardRole : quint8 {
    Plain,
    Acting,
    Legal,  ///< the acting unit may attack it
    Target, ///< and means to
    Barred,
    BarredTarget, ///< picked all the same, for the GM to overrule
};

/// All that a card shows.
struct CardFace {
    QString name;
    QColor colour;
    units::UnitState unit;
    QString statistics; ///< "AC 13 · +1 · ML 7"
    QString people;     ///< "52 of 60 · led by Leif"
    CardRole role = CardRole::Plain;
    bool yetToAct = false;
    QString badge;     ///< the number needed against it
    QString remark;    ///< why it is no target, or what it needs to rally
    QString brief;     ///< the remark or the advice, in what room a card has
    QStringList notes; ///< modifiers, melee lock
    QString advice;    ///< what attacking it does to the odds
    QString abilities; ///< their names; the notes have them in full
    bool isSurprised = false;
    bool helpsMost = false;
    bool hidden = false; ///< from the players

    bool operator==(const CardFace&) const = default;
};

/// One unit on the field: its name, HD pips, hits and state. The tooltip holds whatever a small card leaves out.
class UnitCard : public QAbstractButton {
    Q_OBJECT

public:
    explicit UnitCard(QWidget* parent = nullptr);

    const CardFace& face() const { return m_face; }
    void setFace(const CardFace& face);
    /// One to four lines of text, at `scale` times the usual size.
    void setLines(int lines, double scale);
    static int heightFor(const QWidget& field, int lines, double scale);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString stateText() const;
    QFont fontOf(TextRole role) const;
    int em(double count) const;
    void paintFrame(QPainter& painter) const;
    /// Each takes what it uses from the line.
    void paintBadge(QPainter& painter, QRect& line) const;
    void paintHitDice(QPainter& painter, QRect& line) const;

    CardFace m_face;
    int m_lines = 3;
    double m_scale = 1;
};

} // namespace warledger
