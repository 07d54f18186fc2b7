#pragma once

#include "core/battle/Wording.h"
#include "ui/widgets/Labels.h"

namespace warledger {

/// A sum, a term to a line.
class SumView : public QWidget {
public:
    SumView(const QString& objectName, TextRole role);
    void setFigures(const std::vector<SumLine>& figures);

private:
    PlainLabel* m_values;
    PlainLabel* m_labels;
};

} // namespace warledger
