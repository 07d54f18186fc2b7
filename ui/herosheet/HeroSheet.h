#pragma once

#include "core/campaign/Heroes.h"
#include "ui/widgets/RosterSheet.h"
#include "ui/workspace/SystemUi.h"

namespace warledger {

class Document;
class SheetView;
class Workspace;

/// Heroes and what they have left on one day. Only today's can be edited.
class HeroSheet : public RosterSheet {
    Q_OBJECT
public:
    enum Column {
        Name,
        Attack,
        MaxHp,
        Hp,
        Pc,
        General,
        Level,
        Intelligence,
        Wisdom,
        Charisma,
        Potions,
        Caster,
        SpellSlotsLeft,
        Standing,
        Serves,
        Hidden,
        Spells
    };

    explicit HeroSheet(Document& document);
    /// New heroes join `army`, which may be none.
    void showHeroes(std::vector<const Hero*> heroes, ArmyId army, Day day, bool editable);
    Understanding understand(const QString& typed) const override;

    void askForSpells(HeroId hero, QWidget* parent);

signals:
    /// The rows have been replaced. The column of spells is wanted only if some hero has one.
    void shown(bool hasSpells);
    /// `complete` is false when only a name was typed.
    void added(warledger::HeroId hero, bool complete);

protected:
    Status editRow(Campaign& campaign, qint64 id, int column, const QVariant& value) const override;
    Result<qint64> duplicateRow(Campaign& campaign, qint64 id) const override;
    Status reorderRows(Campaign& campaign, const Ids& ids) const override;
    Status add(const QString& line) override;

private:
    std::vector<SheetColumn> columns() const;
    int firstValue() const { return columnCount() - static_cast<int>(m_values.size()); }
    SheetRow rowFor(const Hero& hero, Day day) const;
    Status apply(Hero& hero, HeroCondition& condition, Column which, const QVariant& value) const;

    ArmyId m_army;
    std::vector<ForcesColumn<BattleHero>> m_values; ///< the columns of the rule set in use, which follow the others
    std::vector<ArmyId> m_armies;                   ///< the choices of the Serves column
};

/// A view of the sheet that goes on to a new hero's figures, and removes or retires a hero on request.
SheetView* makeHeroView(HeroSheet* sheet, Workspace& workspace);

} // namespace warledger
