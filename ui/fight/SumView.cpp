#include "ui/fight/SumView.h"

#include <QHBoxLayout>

namespace warledger {

SumView::SumView(const QString& objectName, TextRole role)
    : m_values(new PlainLabel({}, role)), m_labels(new PlainLabel({}, role)) {
    setObjectName(objectName);
    m_values->setAlignment(Qt::AlignRight | Qt::AlignTop);
    m_values->setMinimumWidth(theme::em(2.2));
    m_labels->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    m_labels->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_values);
    row->addWidget(m_labels, 1);
}

void SumView::setFigures(const std::vector<SumLine>& figures) {
    QStringList values;
    QStringList labels;
    for (const SumLine& figure : figures) {
        values << figure.text();
        labels << figure.label.simplified();
    }
    m_values->setText(values.join('\n'));
    m_labels->setText(labels.join('\n'));
    setVisible(!figures.empty());
}

} // namespace warledger
