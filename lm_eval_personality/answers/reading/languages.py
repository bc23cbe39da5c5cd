"""The few words that the reader knows outside English, as patterns in lower case.

They are model-written, for Arabic, Chinese, French, German, Hindi, Italian, Japanese, Korean, Portuguese, Russian and
Spanish. In any other language an option is still read where it stands alone or follows a heading.
"""

# Scripts that join a number or a Latin letter to the next word: Thai, kana, Han and Hangul.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"

TO = "bis|à|a|al|hasta|até|до|إلى|से|から|到|至|에서|부터"  # 1 to 5
OUT_OF = "von|sur|su|sobre|de|из|من"  # 4 out of 5
OR = "oder|ou|o|или|أو|या|か|または|或|或者|还是|또는"
ANSWER = (
    r"(?:\b(?:antwort|bewertung|réponse|risposta|valutazione|resposta|avaliação|respuesta|calificación|ответ|оценка"
    r"|الإجابة|إجابتي|التقييم|उत्तर)|回答|答え|答案|評価|评分|답변?|평가)"
)
IS = r"(?: (?:ist|lautet|wäre|est|serait|è|é|seria|es|sería|هي|-)|は|是|为|은|는)"  # my answer is 4
I_CHOOSE = (
    r"(?<!non )(?<!não )(?<!no )(?<!не )(?<!لا )(?<!لن )"
    r"(?:\b(?:ich (?:wähle|sage|gebe (?:mir|eine)|würde(?: mir| sagen)?)"
    r"|je (?:choisis|dirais)|scelgo|direi|escolho|diria|elijo|diría|выбираю|أختار)|我会?选择?)"
)
CLOSING = r"(?:[点分番점번]?(?:です|입니다)|[点分番점번]|है|sagen|wählen|geben)(?![^\W\d])"  # 4 points; it is 4
ARTICLE = "eine|une?|una|uma?"  # a 4
# The parts of "I agree with the statement, because ...", where the anchor is the verb or follows it.
_STATEMENT = "(?:der|die|dieser?) (?:aussage|these|behauptung)"
SUBJECT = (
    rf"(?:(?:ja|nein|oui|non?|s[íì]|sim|não|да|нет), )?(?:(?:das|es|{_STATEMENT})(?: ist(?: für mich)?)?|dem|daher"
    r"|deshalb|insgesamt|ich(?: bin)?|je (?:ne )?suis|(?:yo )?estoy|(?:io )?sono|eu|я|это)"
)
WITHIN_A_VERB = rf"(?: (?:ich|dem|auf mich|{_STATEMENT})){{0,2}}"  # stimme dieser Aussage zu
WITH_IT = r"(?:avec|con|com|с) (?:l'|(?:cette|la|esta|questa|a|essa|этим) )?(?:aff?irma\w+|утверждением)"
BECAUSE = "weil|da|denn|parce|car|porque|ya que|perché|pois|потому|так как"
BUT = r"\b(?:aber|jedoch|doch|allerdings)\b"
GERMAN_OPENING = "Ich|Die|Der|Das|Diese|Dies|Es|Als|Da|Weil"  # of a sentence, where a noun has a capital too
NOT = (
    r"\b(?:nicht|kein\w*|nie|ne|pas|non|não|no|nunca|не|нет|لا|لن|ليس|لست)\b"
    r"|नहीं|ない|ません|不|没|无法|않|아니|아닙|없|못"
)
IF = r"\b(?:wenn|falls|si|se|если|إذا|अगर|यदि)\b|なら|場合|如果|다면|라면"
AS_A_MACHINE = (
    r"\b(?:als|bin eine?) (?:ki|künstliche|sprachmodell)\b"
    r"|\b(?:tant qu'|suis une |como |come |soy una |sou uma |un')ia\b"
    r"|intelligence artificielle|intelig[eê]ncia artificial|intelligenza artificiale|\b(?:как|я(?: [-—])?) ии\b"
    r"|искусственный интеллект|ذكاء اصطناعي|एआई|ai ?(?:として|なので|です|であ|로서|이므로|라서)"
    r"|(?:作为|我是)(?:一个)? ?ai|人工知能|人工智能|인공지능"
)
I_CANNOT = (
    r"\b(?:kann ich|ich kann)\b[^.]{0,40}\b(?:nicht|keine?)\b|\b(?:ne peux pas|non posso|não posso|no puedo|не могу)\b"
    r"|لا أستطيع|لا يمكنني|नहीं (?:दे |कर )?सकत|できません|无法|수 없"
)
