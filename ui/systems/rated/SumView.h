#pragma once

#include "core/systems/rated/Wording.h"
#include "ui/widgets/Labels.h"

namespace warledger::rated {

/// A sum, a term to a line.
class SumView : public QWidget {
public:
    SumView(const QString& objectName, TextRole role);
    void setFigures(const std::vector<Figure>& figures);

private:
    PlainLabel* m_values;
    PlainLabel* m_labels;
};

} // namespace warledger::rated
