#pragma once

#include "ui/workspace/Page.h"

namespace warledger {

class DateField;
class RuledSheet;
class SheetView;

/// The wage and the ration of every troop line, on one day.
class WagesTab : public Page {
    Q_OBJECT
public:
    explicit WagesTab(Workspace& workspace);
    /// Goes to the wage of the army's first line.
    void open(const Destination& destination) override;

protected:
    void refresh() override;

private:
    RuledSheet* m_sheet;
    SheetView* m_view;
    DateField* m_date;
    std::optional<Day> m_day; ///< none while it follows today
};

} // namespace warledger
