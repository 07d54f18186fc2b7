#pragma once

// The lists beside the war map. Their rows can be dragged onto it, and they work without a map too.

#include "core/campaign/Document.h"
#include "ui/widgets/SheetModel.h"

namespace warledger {

class MapSheet : public SheetModel {
    Q_OBJECT
public:
    explicit MapSheet(Document& document) : m_document(document) {}
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QStringList mimeTypes() const override;

protected:
    Document& document() const { return m_document; }

private:
    Document& m_document;
};

class PlaceSheet : public MapSheet {
    Q_OBJECT
public:
    explicit PlaceSheet(Document& document);
    /// With the holders of that day.
    void showDay(Day day);
    /// Puts the place on the map, or moves it there.
    Status moveTo(PlaceId id, QPointF position);
    QMimeData* mimeData(const QModelIndexList& indexes) const override;

protected:
    Status edit(qint64 id, int column, const QVariant& value) override;
    Status add(const QString& line) override;
};

/// Where each army is on one day. Choosing another place puts it there on that day, with no march.
class MarchSheet : public MapSheet {
    Q_OBJECT
public:
    using MapSheet::MapSheet;
    void showDay(Day day);
    /// No place takes back that day's placing.
    Status march(ArmyId army, PlaceId place);
    QMimeData* mimeData(const QModelIndexList& indexes) const override;

protected:
    Status edit(qint64 id, int column, const QVariant& value) override;

private:
    Day m_day = 1;
    std::vector<PlaceId> m_choices;
};

} // namespace warledger
