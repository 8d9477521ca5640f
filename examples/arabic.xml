<?xml version="1.0" encoding="utf-8"?>
<!-- Model-written and model-labelled, to show the format. Not medical advice. -->
<xml version="1.0">
<Question QID="1">
	<Qtext>السلام عليكم، أعاني من صداع نصفي شديد منذ شهرين مع غثيان. ما علاج الصداع النصفي؟ وشكراً</Qtext>
	<QApair QAID="11" QArel="I">
		<QAquestion>ما أسباب تساقط الشعر عند النساء؟</QAquestion>
		<QAanswer>من أسبابه نقص الحديد واضطراب الغدة الدرقية والضغط النفسي.</QAanswer>
	</QApair>
	<QApair QAID="12" QArel="R">
		<QAquestion>هل يسبب السهر نوبات الصداع النصفي؟</QAquestion>
		<QAanswer>نعم، قلة النوم من أشهر محفزات الشقيقة، وتنظيم النوم يقلل النوبات.</QAanswer>
	</QApair>
	<QApair QAID="13" QArel="I">
		<QAquestion>أشعر بغثيان في الصباح وأنا حامل في الشهر الثاني، ماذا أفعل؟</QAquestion>
		<QAanswer>غثيان الحمل شائع، وتخففه الوجبات الصغيرة والزنجبيل.</QAanswer>
	</QApair>
	<QApair QAID="14" QArel="D">
		<QAquestion>ما هو أفضل علاج للشقيقة؟ يأتيني الصداع مرتين في الأسبوع</QAquestion>
		<QAanswer>يُعالج الصداع النصفي بالمسكنات مثل Ibuprofen 400 mg عند بدء النوبة، وقد يصف الطبيب سوماتريبتان.</QAanswer>
	</QApair>
	<QApair QAID="15" QArel="I">
		<QAquestion>ما علاج ألم الركبة عند صعود الدرج؟</QAquestion>
		<QAanswer>يفيد العلاج الطبيعي وإنقاص الوزن في أغلب الحالات.</QAanswer>
	</QApair>
</Question>
<Question QID="2">
	<Qtext>هل الباراسيتامول آمن أثناء الحمل؟ أنا في الشهر الرابع</Qtext>
	<QApair QAID="21" QArel="D">
		<QAquestion>أنا حامل وعندي ألم في الأسنان، هل يضر البنادول (Panadol) الجنين؟</QAquestion>
		<QAanswer>الباراسيتامول هو المسكن المفضل في الحمل، بأقل جرعة ولأقصر مدة.</QAanswer>
	</QApair>
	<QApair QAID="22" QArel="I">
		<QAquestion>ما جرعة فيتامين د للبالغين؟</QAquestion>
		<QAanswer>تتحدد الجرعة حسب نتيجة التحليل، فراجع طبيبك.</QAanswer>
	</QApair>
	<QApair QAID="23" QArel="I">
		<QAquestion>متى يظهر الحمل في تحليل الدم؟</QAquestion>
		<QAanswer>يظهر عادة قبل موعد الدورة بأيام قليلة.</QAanswer>
	</QApair>
	<QApair QAID="24" QArel="R">
		<QAquestion>ما المسكنات الممنوعة على الحامل؟</QAquestion>
		<QAanswer>تتجنب الحامل الإيبوبروفين خاصة في النصف الثاني من الحمل، ويبقى الباراسيتامول الخيار الأول.</QAanswer>
	</QApair>
	<QApair QAID="25" QArel="I">
		<QAquestion>ابني في الشهر الرابع ولا ينام ليلاً</QAquestion>
		<QAanswer>الاستيقاظ المتكرر طبيعي في هذا العمر.</QAanswer>
	</QApair>
</Question>
<Question QID="3">
	<Qtext>ما هي أعراض مرض السكري؟ أشعر بالعطش دائماً</Qtext>
	<QApair QAID="31" QArel="I">
		<QAquestion>ما أعراض التهاب الزائدة الدودية؟</QAquestion>
		<QAanswer>ألم يبدأ حول السرة ثم ينتقل إلى أسفل يمين البطن مع حمى.</QAanswer>
	</QApair>
	<QApair QAID="32" QArel="I">
		<QAquestion>أشعر دائماً بالقلق قبل الامتحان</QAquestion>
		<QAanswer>تمارين التنفس والنوم الكافي تخفف القلق.</QAanswer>
	</QApair>
	<QApair QAID="33" QArel="D">
		<QAquestion>كيف أعرف أني مصاب بالسكري؟</QAquestion>
		<QAanswer>من أعراض السكري العطش وكثرة التبول ونقص الوزن، ويؤكده تحليل HbA1c.</QAanswer>
	</QApair>
	<QApair QAID="34" QArel="R">
		<QAquestion>عندي عطش شديد وكثرة تبول، ما السبب؟</QAquestion>
		<QAanswer>قد يكون السبب ارتفاع سكر الدم، فاعمل تحليل السكر الصائم.</QAanswer>
	</QApair>
	<QApair QAID="35" QArel="I">
		<QAquestion>هل الجرب مرض معدٍ؟</QAquestion>
		<QAanswer>نعم، ينتقل بالملامسة ويجب علاج أهل البيت معاً.</QAanswer>
	</QApair>
</Question>
<Question QID="4">
	<Qtext>ما سبب تأخر الدورة الشهرية مع أن تحليل الحمل سلبي؟</Qtext>
	<QApair QAID="41" QArel="R">
		<QAquestion>دورتي غير منتظمة وعندي تكيس المبايض، ما العلاج؟</QAquestion>
		<QAanswer>إنقاص الوزن ينظم الدورة، وقد تصف الطبيبة الميتفورمين.</QAanswer>
	</QApair>
	<QApair QAID="42" QArel="I">
		<QAquestion>ما سبب الدوخة عند الوقوف؟</QAquestion>
		<QAanswer>غالباً سببها انخفاض مؤقت في ضغط الدم.</QAanswer>
	</QApair>
	<QApair QAID="43" QArel="D">
		<QAquestion>تأخرت الدورة عشرة أيام ولست حاملاً، لماذا؟</QAquestion>
		<QAanswer>من أسباب تأخر الدورة التوتر وتغير الوزن وخمول الغدة الدرقية.</QAanswer>
	</QApair>
	<QApair QAID="44" QArel="I">
		<QAquestion>تحليل الكوليسترول عندي 240، هل هو مرتفع؟</QAquestion>
		<QAanswer>نعم، هو مرتفع ويحتاج إلى حمية ومتابعة.</QAanswer>
	</QApair>
	<QApair QAID="45" QArel="I">
		<QAquestion>طفلي تأخر في الكلام وعمره سنتان</QAquestion>
		<QAanswer>ابدأ بفحص السمع ثم راجع أخصائي النطق.</QAanswer>
	</QApair>
</Question>
<Question QID="5">
	<Qtext>هل جدري الماء معدٍ؟ ابنتي مصابة وأخاف على أخيها</Qtext>
	<QApair QAID="51" QArel="I">
		<QAquestion>كم كوباً من الماء أشرب في اليوم؟</QAquestion>
		<QAanswer>نحو ثمانية أكواب، وأكثر في الحر.</QAanswer>
	</QApair>
	<QApair QAID="52" QArel="D">
		<QAquestion>كيف ينتقل جدري الماء بين الأطفال؟</QAquestion>
		<QAanswer>ينتقل بالرذاذ واللمس، وتستمر العدوى حتى تجف الحبوب.</QAanswer>
	</QApair>
	<QApair QAID="53" QArel="I">
		<QAquestion>ابنتي مصابة بالإمساك منذ أسبوع</QAquestion>
		<QAanswer>أكثري من السوائل والألياف، وراجعي الطبيب إن استمر.</QAanswer>
	</QApair>
	<QApair QAID="54" QArel="I">
		<QAquestion>هل الصدفية معدية؟</QAquestion>
		<QAanswer>لا، الصدفية مرض مناعي لا ينتقل.</QAanswer>
	</QApair>
	<QApair QAID="55" QArel="R">
		<QAquestion>متى يُعطى لقاح جدري الماء؟</QAquestion>
		<QAanswer>يُعطى على جرعتين بعد السنة الأولى ويقي من العدوى.</QAanswer>
	</QApair>
</Question>
<Question QID="6">
	<Qtext>ما الأعراض الجانبية لدواء Metformin 500؟</Qtext>
	<QApair QAID="61" QArel="I">
		<QAquestion>ما الأعراض الجانبية للكورتيزون؟</QAquestion>
		<QAanswer>زيادة الوزن وارتفاع الضغط مع الاستعمال الطويل.</QAanswer>
	</QApair>
	<QApair QAID="62" QArel="R">
		<QAquestion>هل يسبب الميتفورمين نقص فيتامين ب12؟</QAquestion>
		<QAanswer>قد يسببه بعد سنوات من الاستعمال، فيُفحص دورياً.</QAanswer>
	</QApair>
	<QApair QAID="63" QArel="I">
		<QAquestion>ما علاج حب الشباب؟</QAquestion>
		<QAanswer>يبدأ العلاج بكريم موضعي مثل البنزويل بيروكسايد.</QAanswer>
	</QApair>
	<QApair QAID="64" QArel="I">
		<QAquestion>نسيت جرعة دواء الضغط، ماذا أفعل؟</QAquestion>
		<QAanswer>خذها حين تتذكر ولا تضاعف الجرعة التالية.</QAanswer>
	</QApair>
	<QApair QAID="65" QArel="D">
		<QAquestion>بدأت جلوكوفاج وأصابني إسهال، هل هو من أعراضه الجانبية؟</QAquestion>
		<QAanswer>نعم، الإسهال والغثيان أشهر آثار Metformin، ويخفان بتناوله مع الطعام.</QAanswer>
	</QApair>
</Question>
</xml>
