#pragma once

#include <QList>
#include <QMap>

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

namespace warledger {

/// What turns one state of a table into another.
template <class RowType>
struct TableChange {
    using Row = RowType;
    std::vector<Row> written; ///< new or changed
    std::vector<decltype(Row::id)> removed;
    bool isEmpty() const { return written.empty() && removed.empty(); }
};

/// Rows in the order of their ids. They are kept in small pages that copies share, so a copy costs nothing, and an
/// edit or a comparison costs only the pages that differ. An edit ends the life of pointers to this table's rows.
template <class RowType>
class Table {
    using Pages = QMap<qint64, QList<RowType>>;

public:
    using Row = RowType;
    using Key = decltype(Row::id);

    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = Row;
        using difference_type = std::ptrdiff_t;
        using pointer = const Row*;
        using reference = const Row&;

        Iterator() = default;
        explicit Iterator(typename Pages::const_iterator page) : m_page(page) {}
        const Row& operator*() const { return m_page->at(m_row); }
        const Row* operator->() const { return &**this; }
        Iterator& operator++() {
            if (++m_row == m_page->size()) {
                ++m_page;
                m_row = 0;
            }
            return *this;
        }
        Iterator operator++(int) {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator& other) const { return m_page == other.m_page && m_row == other.m_row; }

    private:
        typename Pages::const_iterator m_page;
        qsizetype m_row = 0;
    };

    Iterator begin() const { return Iterator(m_pages.begin()); }
    Iterator end() const { return Iterator(m_pages.end()); }
    qsizetype size() const { return m_size; }
    bool isEmpty() const { return m_size == 0; }

    /// Null where there is none.
    const Row* find(Key id) const {
        const auto page = m_pages.find(pageOf(id));
        if (page == m_pages.end())
            return nullptr;
        const qsizetype at = positionIn(*page, id);
        return at < page->size() && page->at(at).id == id ? &page->at(at) : nullptr;
    }

    /// The rows whose owner() this is: an army's troops, a line's ledger. They are in the order of their rank(), or
    /// without one of their ids.
    template <class Owner>
    std::vector<const Row*> of(Owner owner) const {
        static_assert(std::is_same_v<Owner, decltype(Row().owner())>);
        const QList<Key> ids = m_byOwner.value(owner.value);
        std::vector<const Row*> rows;
        rows.reserve(static_cast<std::size_t>(ids.size()));
        for (const Key id : ids)
            rows.push_back(find(id));
        if constexpr (requires(Row row) { row.rank(); })
            std::ranges::sort(rows, {}, &Row::rank);
        return rows;
    }

    TableChange<Row> changesSince(const Table& before) const {
        TableChange<Row> change;
        if (m_pages.isSharedWith(before.m_pages))
            return change;
        forUnsharedRows(before, [&](const Row& row, const Row* old) {
            if (!old || !(*old == row))
                change.written.push_back(row);
        });
        before.forUnsharedRows(*this, [&](const Row& old, const Row* row) {
            if (!row)
                change.removed.push_back(old.id);
        });
        return change;
    }

private:
    friend class Campaign;
    static constexpr bool hasOwner = requires(Row row) { row.owner(); };

    static qint64 pageOf(Key id) { return id.value >> 7; }
    static qsizetype positionIn(const QList<Row>& page, Key id) {
        return std::partition_point(page.begin(), page.end(), [id](const Row& row) { return row.id < id; }) -
               page.begin();
    }

    template <class Visit>
    void forUnsharedRows(const Table& other, const Visit& visit) const {
        for (auto page = m_pages.begin(); page != m_pages.end(); ++page) {
            if (page->isSharedWith(other.m_pages.value(page.key())))
                continue;
            for (const Row& row : *page)
                visit(row, other.find(row.id));
        }
    }

    void put(Row row) {
        if (isEmpty() || std::as_const(m_pages).last().last().id < row.id)
            return append(std::move(row));
        erase(row.id);
        if constexpr (hasOwner) {
            QList<Key>& ids = m_byOwner[row.owner().value];
            ids.insert(std::lower_bound(ids.cbegin(), ids.cend(), row.id) - ids.cbegin(), row.id);
        }
        QList<Row>& page = m_pages[pageOf(row.id)];
        const qsizetype at = positionIn(page, row.id);
        page.insert(at, std::move(row));
        ++m_size;
    }

    /// The short way for a row that comes after all the others, as each does while a file is read.
    void append(Row row) {
        if constexpr (hasOwner)
            m_byOwner[row.owner().value].append(row.id);
        const qint64 page = pageOf(row.id);
        (!isEmpty() && m_pages.lastKey() == page ? m_pages.last() : m_pages[page]).append(std::move(row));
        ++m_size;
    }

    void erase(Key id) {
        [[maybe_unused]] const Row* row = find(id);
        if (!row)
            return;
        if constexpr (hasOwner)
            m_byOwner[row->owner().value].removeOne(id);
        QList<Row>& page = m_pages[pageOf(id)];
        page.removeAt(positionIn(page, id));
        if (page.isEmpty())
            m_pages.remove(pageOf(id));
        --m_size;
    }

    Pages m_pages;
    QMap<qint64, QList<Key>> m_byOwner;
    qsizetype m_size = 0;
};

} // namespace warledger
