#pragma once

#include "ui/widgets/SheetView.h"

namespace warledger::custom {

/// A sheet as tall as its rows, whose names stay in view while its columns scroll.
class NamedRows : public SheetView {
public:
    using Edit = std::function<Status(int row, int column, const QVariant& value)>;

    explicit NamedRows(Edit edit);
    /// `names` may be empty. It is hidden while it has no cells.
    void showCells(const std::vector<SheetColumn>& columns, const QStringList& names,
                   std::vector<std::vector<SheetCell>> rows);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

private:
    class Model;
};

} // namespace warledger::custom
