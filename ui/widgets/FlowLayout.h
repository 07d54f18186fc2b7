#pragma once

#include <QLayout>
#include <QList>

namespace warledger {

/// Sets items side by side at their preferred sizes, and starts a new line when one is full.
class FlowLayout : public QLayout {
public:
    explicit FlowLayout(QWidget* parent = nullptr);
    ~FlowLayout() override;

    void addItem(QLayoutItem* item) override { m_items.append(item); }
    int count() const override { return static_cast<int>(m_items.size()); }
    QLayoutItem* itemAt(int index) const override { return m_items.value(index); }
    QLayoutItem* takeAt(int index) override;
    Qt::Orientations expandingDirections() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize minimumSize() const override;
    QSize sizeHint() const override { return minimumSize(); }
    void setGeometry(const QRect& rect) override;

private:
    /// Returns the height used.
    int arrange(const QRect& rect, bool move) const;
    QList<QLayoutItem*> m_items;
};

/// Removes everything from a layout. Its widgets are hidden at once and deleted later, so one of them may be the
/// caller.
void clearLayout(QLayout* layout);

} // namespace warledger
