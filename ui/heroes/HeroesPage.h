#pragma once

#include "ui/workspace/Page.h"

class QCheckBox;
class QLineEdit;

namespace warledger {

class CareerCard;
class HeroSheet;
class SheetView;

/// Every hero of the campaign in one sheet, over the career of the one that is selected.
class HeroesPage : public Page {
    Q_OBJECT
public:
    explicit HeroesPage(Workspace& workspace);
    void open(const Destination& destination) override;

protected:
    void refresh() override;

private:
    PageHeader* m_header;
    QLineEdit* m_search;
    QCheckBox* m_showRetired;
    HeroSheet* m_sheet;
    SheetView* m_view;
    CareerCard* m_career;
};

} // namespace warledger
