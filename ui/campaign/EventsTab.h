#pragma once

#include "core/view/SituationView.h"
#include "ui/campaign/EditionTab.h"

namespace warledger {

class SheetView;

/// The events between battles by date, and the reminders, to be corrected or taken back.
class EventsTab : public EditionTab {
    Q_OBJECT
public:
    explicit EventsTab(Workspace& workspace);

protected:
    void refresh() override;

private:
    struct Line {
        WarEvent event;
        ReminderId reminder;
        DismissalId dismissal;
    };
    const Line* currentLine() const;
    void enableButtons();
    void change();
    void remove();

    QLineEdit* m_search;
    SheetView* m_list;
    QPushButton* m_change;
    QPushButton* m_remove;
    std::vector<Line> m_lines; ///< by row
};

} // namespace warledger
