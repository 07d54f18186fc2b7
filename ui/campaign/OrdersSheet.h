#pragma once

#include "core/campaign/Document.h"
#include "core/campaign/war/OrderLines.h"
#include "ui/widgets/SheetModel.h"

namespace warledger {

/// Today's orders, a row for each army. Each cell takes effect as it is typed, and all that are typed one after another
/// are one step of undo.
class OrdersSheet : public SheetModel {
    Q_OBJECT
public:
    enum Column : quint8 { Name, Where, Goal, ByWater, Arrives, Stops, Load, Source, Supplier, FoodLeft };

    explicit OrdersSheet(Document& document);

    void refresh();
    /// The army's way, and whatever the GM should know of it.
    QString notesOn(ArmyId army) const;

    Qt::ItemFlags flags(const QModelIndex& index) const override;
    std::vector<Suggestion> complete(qint64 id, int column, const QString& typed) const override;

signals:
    /// The sheet has changed although the campaign has not.
    void waitingChanged();
    /// The march is not ordered until the GM types its arrival.
    void arrivalNeeded(qint64 army);

protected:
    Status edit(qint64 id, int column, const QVariant& value) override;

private:
    /// What has been typed for an army and is not yet part of any order.
    struct Waiting {
        PlaceId goal; ///< whose distance is unknown
        std::optional<bool> byWater;
        std::optional<bool> quiet;
        std::optional<PlaceId> source;
    };
    struct Warned {
        std::vector<Waypoint> stops; ///< of the march that they were about
        QStringList warnings;
    };

    const Campaign& campaign() const { return m_document.campaign(); }
    Waiting waitingFor(ArmyId army) const;
    Sending sendingOf(const OrderLine& line) const;
    QStringList warningsOf(const OrderLine& line) const;
    SheetRow rowFor(const OrderLine& line) const;
    Result<PlaceId> placeMeant(const OrderLine& line, const QString& text) const;
    Status order(const Document::Edit& edit);
    Status send(const OrderLine& line, const Sending& sending);
    Status editMarch(const OrderLine& line, int column, const QVariant& value);
    Status editFood(const OrderLine& line, int column, const QString& text);

    Document& m_document;
    Day m_day = 1;
    std::map<ArmyId, OrderLine> m_lines;
    std::map<ArmyId, Waiting> m_waiting;
    std::map<ArmyId, Warned> m_warned;
};

} // namespace warledger
