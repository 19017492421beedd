package commentparser_test

import "testing"

func TestRead_GivesExceptionOppositeOpinion(t *testing.T) {
	t.Parallel()
	checkSigns(t, officeOutfit, map[string]string{ // coat, shirt, trousers, shoes
		"Everything was great except the shoes":                       "...-",
		"Everything was great. Except for the shoes.":                 "...-",
		"Apart from the shoes, I felt great":                          "...-",
		"Other than the shoes it was a great outfit":                  "...-",
		"Everything but the shoes was great":                          "...-",
		"Everything except the trousers and the shoes worked":         "..--",
		"Loved it all apart from the trousers and shoes":              "..--",
		"Loved everything but the shoes":                              "...-",
		"Great outfit, but not the shoes":                             "...-",
		"Hated everything except the coat":                            "+...",
		"Nothing worked except the coat":                              "+...",
		"It was all awful, but not the coat":                          "+...",
		"Lovely outfit except the shoes, which pinched":               "...-",
		"Everything was fine but the trousers and shoes were amazing": "..++",
		"But the shoes, they were great":                              "...+",
		"I wore everything except the coat":                           "....",
		"Apart from the shoes, which hurt, the coat was lovely":       "+..-",
		"Apart from the coat, I also loved the shirt":                 ".+..",
		"Except for the shoes everything was perfect":                 "...-",
		"Great day despite the shoes":                                 "...-",
		"I went out despite the shoes":                                "....",
		"Nothing hurt except the shoes":                               "...-",
		"The rain was awful except under my coat":                     "....",
		"Besides the shoes are great":                                 "...+",
		"Everything was great, but the coat stayed at home":           "....",
	})
}

func TestRead_ScoresIntentToWearAgain(t *testing.T) {
	t.Parallel()
	checkSigns(t, officeOutfit, map[string]string{ // coat, shirt, trousers, shoes
		"Never wearing those pants again":               "..-.",
		"I don't think I'll wear the oxfords again":     "...-",
		"I don't want to wear these shoes ever again":   "...-",
		"Wouldn't wear the shoes again":                 "...-",
		"Will definitely wear this shirt again":         ".+..",
		"Wore the coat again":                           "....",
		"Wearing the coat again":                        "....",
		"Not sure I'd wear the shirt again":             "....",
		"Would I wear the shirt again?":                 "....",
		"I'll have to wear the shirt again":             "....",
		"Not wearing the coat again today":              "....",
		"I hope I will not have to wear the coat again": "....",
	})
}

func TestRead_ScoresEverydayComments(t *testing.T) {
	t.Parallel()
	checkSigns(t, officeOutfit, map[string]string{ // coat, shirt, trousers, shoes
		"My feet were killing me by lunchtime":                "...-",
		"Got so many compliments on the coat":                 "+...",
		"The trousers kept falling down":                      "..-.",
		"Spilled coffee on my shirt":                          "....",
		"Glad I brought the coat":                             "+...",
		"Thank goodness for the coat":                         "+...",
		"Should have worn different shoes":                    "...-",
		"Didn't need the coat":                                "....",
		"Couldn't wait to get out of these shoes":             "...-",
		"The shirt kept coming untucked":                      ".-..",
		"The shirt and trousers went really well together":    ".++.",
		"Shoes gave me blisters, the rest was fine":           "...-",
		"The only problem was the shoes":                      "...-",
		"The shoes ruined it":                                 "...-",
		"The shoes let the outfit down":                       "...-",
		"The coat saved the day":                              "+...",
		"The coat really made the outfit":                     "+...",
		"Meeting went badly, wore the grey trousers":          "....",
		"Had a terrible day in the white shirt":               "....",
		"Felt frumpy in those trousers":                       "..-.",
		"Felt confident in that shirt":                        ".+..",
		"Coat good, shoes bad":                                "+..-",
		"Neither the trousers nor the shoes were comfortable": "..--",
		"Shirt was fine, trousers not so much":                ".+-.",
		"Loved the coat, shame about the shoes":               "+..-",
		"Wrong shoes for all that walking":                    "...-",
		"The shoes were a bad idea":                           "...-",
		"My boss loved the coat":                              "+...",
		"Trousers were digging in after lunch":                "..-.",
		"Forgot my coat and got soaked":                       "....",
		"I got soaked without the coat":                       "....",
		"The coat was overkill":                               "-...",
		"Best part was the coat":                              "+...",
		"Shirt was great, and so were the trousers":           ".++.",
		"The shoes hurt and so did the trousers":              "..--",
		"Took the coat off at lunch. Awful meeting.":          "....",
		"I love the coat, and so did my boss":                 "+...",
		"I'm never without the coat":                          "....",
	})
}
