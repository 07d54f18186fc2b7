#pragma once

#include "core/campaign/war/Due.h"
#include "ui/war/Orders.h"

namespace warledger {

class SheetView;

/// What is due, with a button for what the GM would likeliest do about the chosen line.
class DueCard : public Card {
    Q_OBJECT
public:
    explicit DueCard(Workspace& workspace);
    void showDue(std::vector<Due> due, bool mayAnswer);

private:
    std::vector<Answer> answers() const;
    void showAnswers();
    void offerAnswers(QPoint where);

    Workspace& m_workspace;
    SheetView* m_list;
    PlainLabel* m_nothing;
    QPushButton* m_answer;
    QPushButton* m_secondAnswer;
    QPushButton* m_more;
    std::vector<Due> m_due; ///< by row
    bool m_mayAnswer = true;
};

} // namespace warledger
