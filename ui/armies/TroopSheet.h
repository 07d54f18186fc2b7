#pragma once

#include "core/campaign/Document.h"
#include "core/campaign/Ledger.h"
#include "ui/widgets/RosterSheet.h"
#include "ui/workspace/SystemUi.h"

namespace warledger {

/// An army's troop lines on one day. Only today's can be edited.
class TroopSheet : public RosterSheet {
    Q_OBJECT
public:
    enum Column {
        Name,
        Number,
        Away,
        Worth,
        Strength,
        Kind,
        Ac,
        Hd,
        Attack,
        Morale,
        Size,
        Ranged,
        Mindless,
        Hidden,
        Tricks
    };

    explicit TroopSheet(Document& document);
    ArmyId army() const { return m_army; }
    void showRoster(ArmyId army, const ArmyRoster& roster, bool editable);
    std::vector<Suggestion> suggest(const QString& typed) const override;
    Understanding understand(const QString& typed) const override;

    void askForAbilities(TroopId troop, QWidget* parent);
    /// Gives each selected line the abilities of the catalogue's nearest type, beside its own.
    void takeCatalogueAbilities();

protected:
    Status editRow(Campaign& campaign, qint64 id, int column, const QVariant& value) const override;
    Result<qint64> duplicateRow(Campaign& campaign, qint64 id) const override;
    Status reorderRows(Campaign& campaign, const Ids& ids) const override;
    Status add(const QString& line) override;

private:
    std::vector<SheetColumn> columns() const;
    int firstValue() const { return columnCount() - static_cast<int>(m_values.size()); }
    SheetRow rowFor(const RosterLine& line) const;
    Status apply(Troop& troop, Column column, const QVariant& value) const;
    /// Between the stored, ascending scale and the one that the campaign shows, in either direction.
    std::optional<int> onOtherScale(std::optional<int> value) const;

    ArmyId m_army;
    std::vector<ForcesColumn<BattleTroop>> m_values; ///< the columns of the rule set in use, which follow the others
};

/// "6 wounded, 2 captured", or nothing if nobody is away.
QString awayText(const Losses& away);

} // namespace warledger
