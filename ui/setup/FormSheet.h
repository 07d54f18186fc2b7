#pragma once

#include "ui/widgets/SheetView.h"

#include <functional>

namespace warledger {

/// A short sheet inside a form, as tall as its rows up to a dozen, and hidden without any.
class FormSheet : public SheetView {
public:
    using Edit = std::function<Status(int row, int column, const QVariant& value)>;

    FormSheet(std::vector<SheetColumn> columns, int stretched, Edit edit);

    /// Rows are told apart by position, so the current cell stays where it is.
    void showRows(std::vector<std::vector<SheetCell>> rows);
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }
};

} // namespace warledger
