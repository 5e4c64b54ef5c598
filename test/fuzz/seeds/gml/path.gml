Creator "x"
graph [ # c
 node [ id 1 label "a&amp;&#235;
b" g [ x 1 ] ]
 edge [ source 1 target 2 value 2 ]
 edge [ source 2 target 3 weight 0.5 ]
]
