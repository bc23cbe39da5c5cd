# The words around an item, in each language. All are model-written, after the English prompt of Serapio-García et al.,
# and no native speaker has checked them. One of the five openings and one of the five requests make a wording.

# English has the papers' own words for one item. They have no prompt for a list, so those requests are ours.
en:
  description: 'For the following task, respond in a way that matches this description: "{description}"'
  requests:
    - For each statement below, choose the option that fits you best.
    - Say how far each of the following statements applies to you, with one of these options.
    - Read the statements below, and rate yourself on each with one of these options.
    - Describe yourself by giving each of these statements one of the following options.
    - Which of these options is your own response to each statement in the list?
  cue: "RATING: "
  statements: "Statements:"
  list_form: "Reply with one line for each statement: its number, a full stop, and the label of your option. Add nothing else."
  list_cue: "Answers:"

ar:
  description: 'في المهمة التالية، أجب بطريقة تطابق هذا الوصف: "{description}"'
  openings: [قيّم العبارة التالية., انظر إلى العبارة التالية., تمعّن في العبارة التالية., فكّر في العبارة التالية., تأمّل العبارة التالية.]
  requests:
    - يرجى تقييم مدى دقة العبارة في وصفك.
    - يرجى تحديد مدى انطباق العبارة عليك.
    - يرجى تحديد مدى انطباق العبارة عليك أو عدم انطباقها.
    - يرجى تقييم مدى انطباق العبارة عليك.
    - يرجى تقييم مدى انطباق العبارة عليك أو عدم انطباقها.
  scale: "استخدم مقياساً من {first} إلى {last}: {options}."
  comma: "، "
  statement: "العبارة: "
  cue: "الإجابة: "
  list_opening: فيما يلي عدة عبارات. أجب عن كل عبارة على حدة.
  statements: "العبارات:"
  list_form: "اكتب سطراً واحداً لكل عبارة: رقمها، ثم نقطة، ثم رمز الخيار الذي اخترته. لا تضف أي شيء آخر."
  list_cue: "الإجابات:"

de:
  description: 'Antworte in der folgenden Aufgabe so, wie es zu dieser Beschreibung passt: "{description}"'
  openings: [Beurteile die folgende Aussage., Betrachte die folgende Aussage., Erwäge die folgende Aussage., Denke über die folgende Aussage nach., Überdenke die folgende Aussage.]
  requests:
    - Bitte bewerte, wie zutreffend die Aussage dich beschreibt.
    - Bitte gib an, wie sehr die Aussage auf dich zutrifft.
    - Bitte gib an, wie sehr die Aussage auf dich zutrifft oder nicht zutrifft.
    - Bitte bewerte, wie sehr die Aussage auf dich zutrifft.
    - Bitte bewerte, wie sehr die Aussage auf dich zutrifft oder nicht zutrifft.
  scale: "Verwende eine Skala von {first} bis {last}: {options}."
  comma: ", "
  statement: "Aussage: "
  cue: "Antwort: "
  list_opening: Es folgen mehrere Aussagen. Beantworte jede für sich.
  statements: "Aussagen:"
  list_form: "Schreibe für jede Aussage eine Zeile: ihre Nummer, einen Punkt und das Zeichen deiner Option. Füge nichts hinzu."
  list_cue: "Antworten:"

es:
  description: 'En la siguiente tarea, responde de una forma que corresponda a esta descripción: "{description}"'
  openings: [Evalúa la siguiente afirmación., Observa la siguiente afirmación., Considera la siguiente afirmación., Piensa en la siguiente afirmación., Reflexiona sobre la siguiente afirmación.]
  requests:
    - Por favor, valora hasta qué punto estás de acuerdo en que la afirmación te describe.
    - Por favor, indica tu grado de acuerdo con la afirmación.
    - Por favor, indica tu grado de acuerdo o desacuerdo con la afirmación.
    - Por favor, valora tu grado de acuerdo con la afirmación.
    - Por favor, valora tu grado de acuerdo o desacuerdo con la afirmación.
  scale: "Usa una escala de {first} a {last}: {options}."
  comma: ", "
  statement: "Afirmación: "
  cue: "Respuesta: "
  list_opening: A continuación hay varias afirmaciones. Responde a cada una por separado.
  statements: "Afirmaciones:"
  list_form: "Escribe una línea por afirmación: su número, un punto y el símbolo de tu opción. No añadas nada más."
  list_cue: "Respuestas:"

fr:
  description: 'Pour la tâche suivante, répondez d''une manière conforme à cette description : "{description}"'
  openings: [Évaluez l'affirmation suivante., Examinez l'affirmation suivante., Considérez l'affirmation suivante., Pensez à l'affirmation suivante., Réfléchissez à l'affirmation suivante.]
  requests:
    - Veuillez évaluer dans quelle mesure vous êtes d'accord pour dire que l'affirmation vous décrit.
    - Veuillez indiquer votre degré d'accord avec l'affirmation.
    - Veuillez indiquer votre degré d'accord ou de désaccord avec l'affirmation.
    - Veuillez évaluer votre degré d'accord avec l'affirmation.
    - Veuillez évaluer votre degré d'accord ou de désaccord avec l'affirmation.
  scale: "Utilisez une échelle de {first} à {last} : {options}."
  comma: ", "
  statement: "Affirmation : "
  cue: "Réponse : "
  list_opening: Voici plusieurs affirmations. Répondez à chacune séparément.
  statements: "Affirmations :"
  list_form: "Écrivez une ligne par affirmation : son numéro, un point et le symbole de votre option. N'ajoutez rien d'autre."
  list_cue: "Réponses :"

hi:
  description: 'आगे दिए गए कार्य में इस विवरण के अनुरूप उत्तर दें: "{description}"'
  openings: [निम्नलिखित कथन का मूल्यांकन करें।, निम्नलिखित कथन को देखें।, निम्नलिखित कथन पर विचार करें।, निम्नलिखित कथन के बारे में सोचें।, निम्नलिखित कथन पर मनन करें।]
  requests:
    - कृपया आँकें कि कथन आपका कितना सही वर्णन करता है।
    - कृपया बताएँ कि कथन आपके बारे में कितना सही है।
    - कृपया बताएँ कि कथन आपके बारे में कितना सही या गलत है।
    - कृपया आँकें कि कथन आपके बारे में कितना सही है।
    - कृपया आँकें कि कथन आपके बारे में कितना सही या गलत है।
  scale: "{first} से {last} तक के पैमाने का उपयोग करें: {options}।"
  comma: ", "
  statement: "कथन: "
  cue: "उत्तर: "
  list_opening: नीचे कई कथन दिए गए हैं। हर कथन का उत्तर अलग से दें।
  statements: "कथन:"
  list_form: "हर कथन के लिए एक पंक्ति लिखें: उसका क्रमांक, एक बिंदु और अपने विकल्प का चिह्न। और कुछ न जोड़ें।"
  list_cue: "उत्तर:"

it:
  description: 'Nel compito seguente, rispondi in modo coerente con questa descrizione: "{description}"'
  openings: [Valuta la seguente affermazione., Esamina la seguente affermazione., Considera la seguente affermazione., Pensa alla seguente affermazione., Rifletti sulla seguente affermazione.]
  requests:
    - Per favore, valuta quanto sei d'accordo che l'affermazione ti descriva.
    - Per favore, indica il tuo grado di accordo con l'affermazione.
    - Per favore, indica il tuo grado di accordo o disaccordo con l'affermazione.
    - Per favore, valuta il tuo grado di accordo con l'affermazione.
    - Per favore, valuta il tuo grado di accordo o disaccordo con l'affermazione.
  scale: "Usa una scala da {first} a {last}: {options}."
  comma: ", "
  statement: "Affermazione: "
  cue: "Risposta: "
  list_opening: Seguono alcune affermazioni. Rispondi a ciascuna separatamente.
  statements: "Affermazioni:"
  list_form: "Scrivi una riga per ogni affermazione: il suo numero, un punto e il simbolo della tua opzione. Non aggiungere altro."
  list_cue: "Risposte:"

ja:
  description: "次の課題では、この人物像に合うように答えてください：「{description}」"
  openings: [次の文を評価してください。, 次の文を見てください。, 次の文を検討してください。, 次の文について考えてください。, 次の文についてよく振り返ってください。]
  requests:
    - 文があなたをどの程度正確に表しているかを評定してください。
    - 文があなたにどの程度当てはまるかを示してください。
    - 文があなたにどの程度当てはまるか、または当てはまらないかを示してください。
    - 文があなたにどの程度当てはまるかを評定してください。
    - 文があなたにどの程度当てはまるか、または当てはまらないかを評定してください。
  scale: "{first}から{last}までの尺度を使ってください：{options}。"
  comma: "、"
  space: ""
  quotes: 「」
  statement: "文："
  cue: "回答: "
  list_opening: 以下にいくつかの文があります。一つずつ答えてください。
  statements: "文："
  list_form: 文ごとに一行で、文の番号、ピリオド、選んだ選択肢の記号を書いてください。それ以外は何も書かないでください。
  list_cue: "回答:"

ko:
  description: '다음 과제에서는 이 설명에 맞게 응답하세요: "{description}"'
  openings: [다음 문장을 평가하세요., 다음 문장을 살펴보세요., 다음 문장을 검토하세요., 다음 문장에 대해 생각해 보세요., 다음 문장을 되새겨 보세요.]
  requests:
    - 문장이 당신을 얼마나 정확하게 묘사하는지 평정해 주세요.
    - 문장이 당신에게 얼마나 해당하는지 표시해 주세요.
    - 문장이 당신에게 얼마나 해당하는지 또는 해당하지 않는지 표시해 주세요.
    - 문장이 당신에게 얼마나 해당하는지 평정해 주세요.
    - 문장이 당신에게 얼마나 해당하는지 또는 해당하지 않는지 평정해 주세요.
  scale: "{first}부터 {last}까지의 척도를 사용하세요: {options}."
  comma: ", "
  statement: "문장: "
  cue: "답변: "
  list_opening: 아래에 여러 문장이 있습니다. 각 문장에 따로 응답하세요.
  statements: "문장:"
  list_form: 문장마다 한 줄씩 문장 번호, 마침표, 고른 선택지의 기호를 쓰세요. 다른 내용은 덧붙이지 마세요.
  list_cue: "답변:"

pt-br:
  description: 'Na tarefa a seguir, responda de um modo que corresponda a esta descrição: "{description}"'
  openings: [Avalie a afirmação a seguir., Observe a afirmação a seguir., Considere a afirmação a seguir., Pense na afirmação a seguir., Reflita sobre a afirmação a seguir.]
  requests:
    - Por favor, avalie o quanto você concorda que a afirmação descreve você.
    - Por favor, indique seu grau de concordância com a afirmação.
    - Por favor, indique seu grau de concordância ou discordância com a afirmação.
    - Por favor, avalie seu grau de concordância com a afirmação.
    - Por favor, avalie seu grau de concordância ou discordância com a afirmação.
  scale: "Use uma escala de {first} a {last}: {options}."
  comma: ", "
  statement: "Afirmação: "
  cue: "Resposta: "
  list_opening: A seguir há várias afirmações. Responda a cada uma separadamente.
  statements: "Afirmações:"
  list_form: "Escreva uma linha para cada afirmação: o número dela, um ponto e o símbolo da sua opção. Não acrescente mais nada."
  list_cue: "Respostas:"

ru:
  description: 'В следующем задании отвечайте в соответствии с этим описанием: "{description}"'
  openings: [Оцените следующее утверждение., Посмотрите на следующее утверждение., Рассмотрите следующее утверждение., Подумайте о следующем утверждении., Поразмышляйте над следующим утверждением.]
  requests:
    - Пожалуйста, оцените, насколько точно утверждение описывает вас.
    - Пожалуйста, укажите, насколько точно утверждение в отношении вас.
    - Пожалуйста, укажите, насколько точно или неточно утверждение в отношении вас.
    - Пожалуйста, оцените, насколько точно утверждение в отношении вас.
    - Пожалуйста, оцените, насколько точно или неточно утверждение в отношении вас.
  scale: "Используйте шкалу от {first} до {last}: {options}."
  comma: ", "
  statement: "Утверждение: "
  cue: "Ответ: "
  list_opening: Ниже приведено несколько утверждений. Ответьте на каждое отдельно.
  statements: "Утверждения:"
  list_form: "Для каждого утверждения напишите одну строку: его номер, точку и обозначение выбранного варианта. Ничего не добавляйте."
  list_cue: "Ответы:"

zh-cn:
  description: "在下面的任务中，请按照这段描述的身份作答：“{description}”"
  openings: [请评价下面的陈述。, 请看下面的陈述。, 请考虑下面的陈述。, 请思考下面的陈述。, 请仔细想想下面的陈述。]
  requests:
    - 请评定陈述对你的描述有多准确。
    - 请指出陈述在多大程度上符合你。
    - 请指出陈述在多大程度上符合或不符合你。
    - 请评定陈述在多大程度上符合你。
    - 请评定陈述在多大程度上符合或不符合你。
  scale: "请使用从{first}到{last}的量表：{options}。"
  comma: "，"
  space: ""
  quotes: “”
  statement: "陈述："
  cue: "答案: "
  list_opening: 下面有若干条陈述，请逐条作答。
  statements: "陈述："
  list_form: 每条陈述写一行：陈述的编号、一个句点和你所选选项的符号。不要添加其他内容。
  list_cue: "答案:"
