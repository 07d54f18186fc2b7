#pragma once

#include "core/battle/Wording.h"
#include "ui/fight/BattlePanel.h"
#include "ui/fight/DieField.h"

class QAbstractButton;
class QVBoxLayout;

namespace warledger {

class PlainLabel;
class SumView;

/// The default panel: a card for each side, with the open step's dice, their sums, and the choices that the system
/// offers. A system can derive from it to word the cards itself.
class CardPanel : public BattlePanel {
    Q_OBJECT
public:
    explicit CardPanel(BattleSession& session, QWidget* parent = nullptr);

    void refresh() override;
    QWidget* wantedFocus() const override;

protected:
    /// What a side's card says, from the top. What is empty takes no room.
    struct Face {
        QString figure;               ///< beside the side's name
        QString figureName = "total"; ///< its objectName, before the side's number
        QString note;
        std::vector<RollKey> dice;
        QString result;
        QString working;
        std::vector<SumLine> terms;
    };

    /// `describe` words the text beside each die, in place of its number needed and its sum.
    void showCards(const QString& headline, const PerSide<Face>& faces, const DieField::Describe& describe = {});
    /// Puts a step's own widget in the place of the cards, until showCards() is called again.
    void showInstead(QWidget* widget);

private:
    struct SideCard {
        PlainLabel* figure = nullptr;
        PlainLabel* note = nullptr;
        QVBoxLayout* diceColumn = nullptr;
        std::vector<std::pair<PlainLabel*, DieField*>> dice;
        PlainLabel* result = nullptr;
        PlainLabel* working = nullptr;
        SumView* terms = nullptr;
        QVBoxLayout* choiceColumn = nullptr;
        std::vector<QAbstractButton*> choices;
    };

    QWidget* makeCard(Side side);
    void showDice(SideCard& card, const std::vector<RollKey>& keys, const DieField::Describe& describe);
    void showChoices(Side side);
    void choose(Side side, const QString& key);
    /// A widget that goes leaves the keyboard to the panel, and not to whatever comes next in the window.
    void setShown(QWidget* widget, bool shown);

    QWidget* m_cards;
    QWidget* m_instead = nullptr;
    PlainLabel* m_headline;
    PerSide<SideCard> m_sides;
};

} // namespace warledger
