#pragma once

#include "ui/widgets/SheetModel.h"

#include <functional>

namespace warledger {

class Campaign;
class Document;
class SheetView;

/// A sheet of a campaign's rows that works like a spreadsheet: an edit goes to every selected cell of its column, and
/// rows can be sorted, moved and duplicated. Each of those is one step of undo.
class RosterSheet : public SheetModel {
    Q_OBJECT

public:
    explicit RosterSheet(Document& document) : m_document(document) {}

    /// Sets the view up for this sheet: selection of many cells, headers that sort, and the row actions with their
    /// shortcuts.
    void equip(SheetView* view);

protected:
    using Ids = std::vector<qint64>;

    Status edit(qint64 id, int column, const QVariant& value) final;
    virtual Status editRow(Campaign& campaign, qint64 id, int column, const QVariant& value) const = 0;
    virtual Result<qint64> duplicateRow(Campaign& campaign, qint64 id) const = 0;
    virtual Status reorderRows(Campaign& campaign, const Ids& ids) const = 0;

    /// Shows the columns from `first` on straight after the first `after`.
    void bringForward(int first, int after);

    template <class Key>
    static std::vector<Key> keysOf(const Ids& ids) {
        std::vector<Key> keys;
        keys.reserve(ids.size());
        for (const qint64 id : ids)
            keys.push_back({id});
        return keys;
    }

    /// Returns the ids of the selected rows, from the top. With a column, only rows whose cell in it is selected count.
    Ids selectedIds(std::optional<int> column = {}) const;

    Document& m_document;

private:
    Ids allIds() const;

    /// Returns the label of an undo step, such as "Change Militia" or "Change 3 rows".
    QString stepName(const QString& pattern, const Ids& ids) const;
    /// Sorts the rows in ascending order, or in descending order if they are ascending already.
    void sortBy(int column);
    void moveSelected(int step);
    void duplicateSelected();
    /// Commits the edit, and leaves the rows in `chosen`, which it may change, selected.
    void commit(const QString& label, const Ids& chosen, const std::function<Status(Campaign&)>& edit);

    SheetView* m_view = nullptr;
};

} // namespace warledger
